# shellcheck shell=bash
printf '##\n#.\n' >grid.txt
sortie tiles build grid.txt -o grid.json --json | grep '"up_to_date"'
sortie tiles edit grid.json --place 1,1 --in-place --json | grep '"missing_cells": 1'
sortie tiles walls grid.json -o walls.png --json | grep polygons
sortie tiles atlas -o atlas.png --json | grep seams
sortie tiles render grid.json --scale 0.5 -o half.png
sortie tiles edit world.ldtk --layout rules --place 1,0 --in-place
sortie tiles build world.ldtk --layout rules --check
sortie tiles walls grid.json --collision-mask 1 | grep polygons
