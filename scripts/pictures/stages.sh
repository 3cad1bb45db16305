# shellcheck shell=bash
sortie preview fixtures/stages/citadel.json --mode sheet --from 560 --every 560 -o "${images:?}/stage-sheet.png"
sortie preview fixtures/stages/citadel.json --mode timeline -o "$images/stage-timeline.png"
