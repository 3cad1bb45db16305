#!/usr/bin/env bash
# Needs a Godot 4 in SORTIE_GODOT, which is empty for a port that cannot start one.
[[ -n $SORTIE_GODOT ]] || exit 0
sortie record yard --ticks 60 --input yard/checks/walk.csv --seed 1 --repeat 2 --timeout 100 \
  --engine "$SORTIE_GODOT" --every 10 --precision 2 -o yard.csv --plot yard.png
sortie record yard/yard.tscn --ticks 60 --nodes Player --group enemies --only 'Enemies/*' \
  --columns tick,id,x,y --output enemies.csv
sortie record yard --ticks 60 --hash
sortie record yard --ticks 60 --summary
sortie test yard/checks/sortie.suite.json
sortie preview yard.csv -o yard.gif
echo '{"recording": {"file": "yard.csv", "radius": 8}, "expect": [{"agent": "Player", "steady": true},
  {"agent": "*", "never_overlaps": true, "to": 20},
  {"agent": "Enemies/Chaser", "never_stuck": true, "target": "Player"}]}' | sortie sim - --summary
