# shellcheck shell=bash
mkdir -p whole/old
echo 'config_version=5' >whole/project.godot
echo '<<<<<<<' >whole/old/a.tscn
echo 'var a = load("res://b.tres")  # sortie: allow missing-path' >whole/a.gd
sortie validate whole --strict --exclude old
if sortie validate whole --unused --json -o whole.json; then exit 1; fi
grep -q unused-file whole.json
sortie validate whole --unused --strict --baseline whole.json
if [[ $SORTIE_GODOT ]]; then sortie validate whole --exclude old --in-engine --engine "$SORTIE_GODOT"; fi
