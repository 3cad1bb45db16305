# shellcheck shell=bash
sortie preview fixtures/scenes/crossing.json --to 480 --every 6 --scale 0.6 -o "${images:?}/navigation-crossing.gif"
sortie preview fixtures/scenes/squad-door.json --every 6 -o "${images:?}/navigation-squad.gif"
