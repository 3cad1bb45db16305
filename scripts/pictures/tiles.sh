# shellcheck shell=bash
cd fixtures/levels || exit
sortie tiles render island.tscn --tileset terrain.json --atlas atlas.png --scale 2 \
  -o "${images:?}/tiles-island.png"
sortie tiles render room.json --tile-size 48 --grid -o "${images:?}/tiles-grid.png"

# The five drawn tiles, set apart as the cells of a level.
cells=$(for i in 0 1 2 3 4; do echo "{\"pos\": [$((2 * i)), 0], \"atlas_coords\": [$i, 0]}"; done)
echo "{\"physical\": {\"cells\": []}, \"visual\": {\"cells\": [$(paste -sd, <<<"$cells")]}}" |
  sortie tiles render - --atlas five-tiles.png --tile-size 24 --scale 3 \
    -o "${images:?}/tiles-five.png"
sortie preview ../cave/cave.tscn --seams --walls --scale 2 -o "${images:?}/cave.png"

cp ../ldtk/* .
sortie tiles edit world.ldtk --layout rules --tile 1 --place 4,4:9,5 --in-place
sortie preview world.ldtk --scale 2 -o "${images:?}/ldtk.png"
