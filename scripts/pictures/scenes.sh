# shellcheck shell=bash
sortie sim fixtures/scenes/triangle-escort.json --hash --plot "${images:?}/scene-escort.png"
sortie sim fixtures/scenes/blended-intents.json --hash --plot "${images:?}/scene-intents.png"
sortie sim fixtures/scenes/patrol.json --hash --plot "${images:?}/scene-patrol.png"
sortie preview fixtures/scenes/guard.json --every 10 --scale 0.6 -o "${images:?}/states-guard.gif"
