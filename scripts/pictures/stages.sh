# shellcheck shell=bash
sortie preview fixtures/stages/citadel.json --mode sheet --from 560 --to 3360 --every 560 --scale 0.7 -o "${images:?}/stage-sheet.png"
sortie preview fixtures/stages/citadel.json --mode timeline -o "$images/stage-timeline.png"
sortie preview fixtures/stages/weaver/stage.json --difficulty normal --hold-fire --mode sheet --from 150 --to 1850 --every 340 --scale 0.7 -o "${images:?}/stage-weaver.png"
