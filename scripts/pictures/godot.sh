# shellcheck shell=bash
# The example game, played by its keys in the real engine.
root=$(dirname "${BASH_SOURCE[0]}")/../..
cp -r "$root/examples/godot_game" game
"$root/scripts/build-addon" game
godot=$("$root/scripts/install-godot4")
python3 - "${images:?}/godot-game.png" >job.json <<'END'
import json, sys
moves = [(["ui_up", "dig"], 26), (["ui_left", "dig", "focus"], 24), (["ui_down"], 14),
         (["ui_right"], 12), ([], 350), (["fire"], 230), (["bomb"], 20)]
print(json.dumps({"picture": sys.argv[1],
                  "keys": [keys for keys, ticks in moves for _ in range(ticks)]}))
END
HOME=$PWD "$godot" --headless --path game --import
HOME=$PWD xvfb-run -a "$godot" --path game --rendering-driver opengl3 --audio-driver Dummy \
  --fixed-fps 60 --disable-render-loop -s "$root/tests/engines/godot/pilot.gd" -- "$PWD/job.json"
