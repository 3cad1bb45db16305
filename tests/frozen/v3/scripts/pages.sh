# shellcheck shell=bash
# Pages, and a watch.
echo '{"kind": "gun", "ticks": 30}' >paged.json
sortie preview paged.json -o paged.html --tick 10
sortie preview paged.json -o pages/ --mode page
test -s pages/paged.html
# A watch never ends by itself, so here it is only refused.
if sortie preview paged.json -o - --watch 2>/dev/null; then exit 1; fi

mkdir -p quiet
printf 'config_version=5\n' >quiet/project.godot
printf '%s\n' '[gd_scene format=3]' '[node name="Root" type="Node2D"]' >quiet/quiet.tscn
if [[ -n ${SORTIE_GODOT:-} ]]; then
  sortie record quiet/quiet.tscn --ticks 5 --nodes '*' -o quiet.csv --page quiet.html
  test -s quiet.html
fi
