# shellcheck shell=bash
sortie sweep fixtures/guns/spiral.json --vary shotWays=3,5 --vary shotAngularSpeed=1..4:1.5 \
  --sheet "${images:?}/sweep-sheet.png" --scale 0.6
