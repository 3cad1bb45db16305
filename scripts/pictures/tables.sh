# shellcheck shell=bash
sortie preview fixtures/stages/unity/stage.json --mode sheet --frames 3 --to 840 -o "${images:?}/tables.png"
