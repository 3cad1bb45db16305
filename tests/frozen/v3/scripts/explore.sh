# shellcheck shell=bash
mkdir -p walk
printf 'config_version=5\n[application]\nrun/main_scene="res://walk.tscn"\n' >walk/project.godot
printf '%s\n' 'extends Node2D' 'func _physics_process(_delta):' \
  '  position.x += 3 * Input.get_axis("ui_left", "ui_right")' >walk/player.gd
printf '%s\n' '[gd_scene format=3]' '[ext_resource type="Script" path="res://player.gd" id="1"]' \
  '[node name="Walk" type="Node2D"]' '[node name="Player" type="Node2D" parent="."]' \
  'script = ExtResource("1")' '[node name="Flag" type="Node2D" parent="."]' \
  'position = Vector2(90, 0)' >walk/walk.tscn
if [[ -n ${SORTIE_GODOT:-} ]]; then
  sortie explore walk -o walk/checks --effort 4 --seed 1 --plot walk.png --threads 2 --json |
    grep -q '"cases_added": 1'
  sortie test walk/checks/sortie.suite.json
  sortie explore walk --output walk/checks --reach Flag --network --engine "$SORTIE_GODOT" \
    --env LEVEL=1 -j 2 | grep -q '^reached "Flag"'
  sortie explore walk -o walk/checks --reach Moon --effort 1 --jobs 1 || (($? == 3))
fi
