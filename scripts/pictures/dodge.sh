# shellcheck shell=bash
sortie dodge fixtures/bulletml/fireworks.xml --rank 1 --plot "${images:?}/dodge-path.png"
sortie dodge fixtures/bulletml/closing-ring.xml --rank 1 --plot "$images/dodge-trap.png" || (($? == 1))
