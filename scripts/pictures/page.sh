# shellcheck shell=bash
scripts=$(dirname "${BASH_SOURCE[0]}")/..
sortie preview fixtures/stages/citadel.json -o citadel.html
# The packages go in the folder of the build that is on the PATH.
NODE_PATH=$("$scripts/install-npm-peers" "$(dirname "$(type -P sortie)")") \
  node "$scripts/pictures/page.js" citadel.html 3200 core/2/169 "${images:?}/page.png"
