# shellcheck shell=bash
cd cave || exit
sortie tiles info cave.tscn --json | grep -q '"path": "Rock", "name": "Rock", "cells": '
sortie tiles build cave.tscn --layout terrain -o mended.tscn
sortie tiles edit mended.tscn --layout terrain --terrain Rock --place 3,3 --in-place
sortie tiles walls mended.tscn --layer Rock --physics-layer 0 -o walls.json
grep -q '^{"polygons": \[' walls.json
sortie tiles walls mended.tscn --scale 2 --output walls.png
sortie preview cave.tscn --layer Rock --walls --seams -o cave.png
if sortie diff cave.tscn mended.tscn --plot change.png; then exit 1; fi
sortie validate --strict --run roll.json
printf '0,1\n' >grid.csv
sortie tiles build grid.csv --layout terrain --terrain Rock --into mended.tscn -o small.tscn
sortie tiles info grid.csv --empty -1 --invert --level one | grep -q '2 cells'
sortie tiles walls grid.csv --empty 0 --invert --level one --solid 1 | grep -qF '[[16, 0], [32, 0]'
sortie preview grid.csv --level one -o grid.png
