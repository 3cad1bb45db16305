# shellcheck shell=bash
cd terrains || exit
sortie tiles atlas --layout blob47 -o rock.png --tres rock.tres
sortie tiles edit ground.tscn --layout terrain --extend-edges --place 0,0:2,2 --in-place
sortie tiles build ground.tscn --layout terrain --extend-edges --check
if sortie tiles build ground.tscn --layout terrain --check; then exit 1; fi
