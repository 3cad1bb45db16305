# shellcheck shell=bash
# The suite that was stored with a Godot game: its input, rules, trace and events.
if [[ -n ${SORTIE_GODOT:-} ]]; then sortie test vault/checks/sortie.suite.json; fi
