# shellcheck shell=bash
sortie preview fixtures/scenes/guard.json --every 6 -o "${images:?}/states-guard.gif"
