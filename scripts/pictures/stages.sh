# shellcheck shell=bash
sortie preview fixtures/stages/citadel.json --mode sheet --from 560 --to 3360 --every 560 --scale 0.7 -o "${images:?}/stage-sheet.png"
sortie preview fixtures/stages/citadel.json --mode timeline -o "$images/stage-timeline.png"
