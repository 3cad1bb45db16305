# shellcheck shell=bash
# Events, named values and rules.
cat >duel.json <<'END'
{"kind": "stage", "ticks": 50, "allow": ["never-armed"],
        "player": {"x": 100, "y": 200, "guns": [{"gunId": 7}]},
 "guns": [{"gunId": 7, "bulletSpeedDefault": 10, "damage": 2}],
 "enemies": [{"enemyId": 1, "durability": 3}],
 "queue": [{"tick": 0, "type": "spawn", "entryId": "imp", "enemyId": 1, "x": 100, "y": 100}]}
END
echo '{"kind": "scene", "expect": [{"agent": "imp", "emits": "death"},
  {"agent": "imp", "value": {"name": "durability", "min": 1, "max": 3}}]}' >duel.rules.json
sortie sim duel.json -o duel.csv --columns tick,id,x,y,durability --events duel.events.csv \
  --values durability --values damage --ignore-values 'gun *:*' --expect duel.rules.json
grep -qx '10,imp,value,durability,1' duel.events.csv
sortie diff duel.events.csv duel.events.csv --tol durability=0.5
sortie sim duel.csv --tick-rate 30 --columns id,speed | grep -qx 'player/1/1,300.0000'
sortie preview duel.csv --tick-rate 30 -o duel.png

mkdir -p counter
printf 'config_version=5\n' >counter/project.godot
printf 'extends Node2D\nvar count := 0\nfunc _physics_process(_d):\n\tcount += 1\n' >counter/counter.gd
printf '%s\n' '[gd_scene format=3]' '[ext_resource type="Script" path="res://counter.gd" id="1"]' \
  '[node name="Root" type="Node2D"]' '[node name="Counter" type="Node2D" parent="."]' \
  'script = ExtResource("1")' >counter/counter.tscn
echo '{"kind": "scene", "expect": [{"agent": "Counter", "value": {"name": "count", "max": 5}}]}' >counter.rules.json
if [[ -n ${SORTIE_GODOT:-} ]]; then
  sortie record counter/counter.tscn --ticks 5 --events - --values count --ignore-values other \
    --expect counter.rules.json | grep -qx '5,Counter,value,count,5'
fi
