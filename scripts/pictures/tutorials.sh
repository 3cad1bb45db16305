# shellcheck shell=bash
# The pictures that a reader gets by following each tutorial.
root=$(dirname "${BASH_SOURCE[0]}")/../..
SORTIE_GODOT=$("$root/scripts/install-godot4")
export SORTIE_GODOT
for tutorial in godot shooter; do
  mkdir "$tutorial"
  (cd "$tutorial" && python3 -B "$root/tests/support/manual.py" "$root/docs/tutorials/$tutorial.md")
done
cp godot/cave.png "${images:?}/tutorial-godot-cave.png"
cp godot/checks/paths.png "$images/tutorial-godot-paths.png"
cp shooter/rings.png "$images/tutorial-shooter-rings.png"
cp shooter/hits.png "$images/tutorial-shooter-hits.png"
