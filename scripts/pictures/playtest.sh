# shellcheck shell=bash
sortie playtest fixtures/stages/citadel.json --skill novice --plot "${images:?}/playtest.png"
