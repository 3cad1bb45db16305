# shellcheck shell=bash
sortie preview fixtures/scenes/crossing.json --to 480 --every 10 -o "${images:?}/navigation-crossing.gif"
sortie preview fixtures/scenes/squad-door.json --every 10 --scale 0.6 -o "${images:?}/navigation-squad.gif"
