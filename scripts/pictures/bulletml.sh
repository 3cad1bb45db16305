# shellcheck shell=bash
sortie preview fixtures/bulletml/bloom.xml --mode sheet --from 40 --to 340 --every 60 --scale 0.7 -o "${images:?}/bulletml-sheet.png"
