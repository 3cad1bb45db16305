# shellcheck shell=bash
sortie preview fixtures/stages/citadel.json --mode sheet --frames 3 --from 2240 --to 3280 \
  -o "${images:?}/hero.png"
