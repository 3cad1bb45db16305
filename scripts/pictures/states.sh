# shellcheck shell=bash
sortie preview fixtures/scenes/guard.json --every 10 --scale 0.6 -o "${images:?}/states-guard.gif"
