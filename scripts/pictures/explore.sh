# shellcheck shell=bash
SORTIE_GODOT=$("$(dirname "${BASH_SOURCE[0]}")/../install-godot4") \
  sortie explore fixtures/quest -o checks --effort 25 --plot "${images:?}/explore-paths.png"
