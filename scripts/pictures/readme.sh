# shellcheck shell=bash
sortie preview fixtures/stages/oracle/stage.json --difficulty hard --mode sheet --frames 3 \
  --from 300 --to 1360 -o "${images:?}/hero.png"
