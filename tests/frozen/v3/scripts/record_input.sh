# shellcheck shell=bash
# A game's input, environment and coverage.
mkdir -p clicker
printf 'config_version=5\n[rendering]\nrenderer/rendering_method="gl_compatibility"\n' >clicker/project.godot
printf 'extends Node2D\nfunc go():\n\tposition.x = OS.get_environment("STEP").to_int()\n' >clicker/hero.gd
printf '%s\n' '[gd_scene format=3]' '[ext_resource type="Script" path="res://hero.gd" id="1"]' \
  '[node name="Root" type="Node2D"]' '[node name="Hero" type="Node2D" parent="."]' 'script = ExtResource("1")' \
  '[node name="Start" type="Button" parent="."]' 'text = "Start"' \
  '[connection signal="pressed" from="Start" to="Hero" method="go"]' >clicker/menu.tscn
printf '%s\n' tick,action,strength,x,y 1,key:Space,1,, 1,mouse:move,,5,5 1,joy:0,1,, 1,axis:0,-1,, \
  2,click:Start,,, >clicks.csv
echo '{"cases": [{"files": "clicker/menu.tscn", "run": "record",
  "args": ["--ticks", "5", "--input", "clicks.csv"]}], "golden": "clicker.golden"}' >clicker.suite.json
[[ -n ${SORTIE_GODOT:-} ]] || exit 0
STEP=7 sortie record clicker/menu.tscn --ticks 5 --input clicks.csv --env STEP --coverage clicker.info -o clicker.csv
grep -q '^5,Hero,7.0' clicker.csv
sortie test clicker.suite.json --update --coverage suite.info
grep -qx 'DA:3,1' suite.info
xvfb-run -a sortie record clicker/menu.tscn --ticks 2 --capture captured.csv
