#!/usr/bin/env bash
# A user's script, written against the first release. It uses every command, flag and choice, and
# checks exit codes and the shapes of outputs. Run it in a copy of game/, with sortie on the PATH.
set -Eeuo pipefail
trap 'echo "script.sh: failed at lines $LINENO ${BASH_LINENO[*]}" >&2; cat "$out" "$err" >&2' ERR
out=$PWD/.stdout err=$PWD/.stderr

# exits CODE WORD...: runs sortie, and leaves what it printed in $out and $err.
exits() {
  local code=0
  sortie "${@:2}" >"$out" 2>"$err" || code=$?
  [[ $code == "$1" ]]
}
ok() { exits 0 "$@"; }
prints() { [[ $(cat "$out") == "$1" ]]; }
has() { grep -qE -- "$1" "${2:-$out}"; }
starts() { [[ $(head -n 1 "${2:-$out}") == "$1"* ]]; }
is_png() { for file; do [[ $(head -c 4 "$file" | tail -c 3) == PNG ]] || return; done; }

# json EXPRESSION [FILE]: holds if Python finds it true of `j`. An object may gain members.
json() {
  python3 -IS -c 'import json, sys
j = json.load(open(sys.argv[2], encoding="utf-8"))
def has(value, keys): return set(keys.split()) <= set(value)
def cells(layer): return sorted((c["pos"], c["source_id"], c["atlas_coords"], c["alt"]) for c in layer["cells"])
def load(path): return json.load(open(path))
sys.exit(not eval("(" + sys.argv[1] + ")"))' "$1" "${2:-$out}"
}

# The program
ok --version
has '^sortie [0-9]+\.[0-9]+\.[0-9]+$'
ok --help
ok -h
ok help sim
exits 2 no-such-command
exits 2 sim guns/fan.json --no-such-flag
exits 2 sim no-such-file.json
prints ''
has '^no-such-file.json: error\[io\]: ' "$err"

# sim
ok sim scenes/coaster.json --ticks 1
prints 'tick,id,x,y,vx,vy,rotation
0,ship,0.0000,0.0000,120.0000,-60.0000,0.0000
1,ship,2.0000,-1.0000,120.0000,-60.0000,0.0000'
ok sim - --every 2 --only 'sh*' --columns tick,x,speed,kind,slot_x,slot_y --precision 1 \
  --set 'agents.ship.velocity=[180,240]' --set 'agents[0].id=shop' <scenes/coaster.json
prints 'tick,x,speed,kind,slot_x,slot_y
0,0.0,300.0,agent,,
2,6.0,300.0,agent,,
3,9.0,300.0,agent,,'
ok sim scenes/squad.json --hash -o out/squad.csv --plot out/squad.png
has '^[0-9a-f]{16}$'
starts tick,id,x,y,vx,vy,rotation out/squad.csv
is_png out/squad.png
ok sim scenes/squad.json --summary
json 'j["ticks"] == 90 and has(j, "steps peak") and
  has(j["agents"][0], "id count path_length top_speed closest_approach settling_tick")'
ok sim stages/raid.json --summary
json 'has(j, "ticks steps peak peakTick fired hits firstHitTick damage score destroyed") and
  [verse["id"] for verse in j["verses"]] == ["opening", "chase"]'
ok sim stages/table.json --each-gun --ticks 5 --output out/guns
starts tick,id out/guns/9.csv
exits 1 sim stages/raid.json --set budgets.maxBullets=1 -o /dev/null
has 'error\[over-budget\]' "$err"
exits 2 sim guns/fan.json --set shotWays=many

# The flags of every command that plays a file
play() {
  ok "$1" guns/pattern.xml "${@:2}" --kind bulletml --seed 4 --rank 1 --threads 2 \
    --max-work 1000000 --field 200x300 --margin 8 --origin 100,50 --player 100,280 --player-radius 1
  ok "$1" stages/table.json "${@:2}" --kind table --gun 1 --set guns.1.shotWays=4
  ok "$1" stages/raid.json "${@:2}" --kind stage --hold-fire
  [[ $1 == dodge ]] || ok "$1" guns/fan.json "${@:2}" --kind gun --player-track tracks/player.csv
}
play sim --ticks 20 --summary
play preview --ticks 20 -o out/played.png
play sweep --vary ticks=10,20
play dodge --ticks 20
exits 2 dodge stages/raid.json --player-track tracks/player.csv

# preview
ok preview guns/fan.json -o out/snapshot.png --mode snapshot --tick 30 --scale 0.5 --bare
ok preview scenes/squad.json --output out/trails.png --mode trails --from 10 --to 80 --only 'wing*'
ok preview stages/raid.json -o out/sheet.png --mode sheet --frames 2 --verse chase --scale 0.5
ok preview guns/fan.json -o out/heatmap.png --mode heatmap --scale 0.5
ok preview stages/raid.json -o - --mode timeline
is_png "$out" out/{snapshot,trails,sheet,heatmap}.png
ok preview guns/fan.json -o out/fan.gif --mode gif --every 30 --scale 0.5
[[ $(head -c 6 out/fan.gif) == GIF89a ]]
ok preview guns/fan.json guns/dump.json -o out/gallery --scale 0.5
ok preview stages/table.json --each-gun --ticks 20 -o out/rows --scale 0.5
is_png out/gallery/{fan,dump}.png out/rows/{1,2,9}.png
has 'fan\.png' out/gallery/index.html

# tiles: every format holds the shape that levels/cells.json does.
for level in levels/*.{json,tscn,tmx,tmj,ldtk,ldtkl,csv,txt} levels/mask.png; do
  ok tiles build "$level" --tileset tiles/terrain.json -o "out/$level.json"
done
json 'len(built := [load(f"out/levels/{name}") for name in __import__("os").listdir("out/levels")]) == 14
  and all(cells(level["visual"]) == cells(j["visual"]) for level in built)' levels/cells.json
for layout in five five-alt five-flags standard blob47 edge16; do
  sortie tiles build levels/drawn.txt --layout $layout | ok diff "tiles/$layout.json" -
  ok tiles atlas --layout $layout -o "out/$layout.png"
done
tiling=(--physical physical --visual visual --solid 1 --source-id 0 --layout standard --offset -0.5
  --seed 1 --level Cave)
ok tiles build levels/world.ldtk "${tiling[@]}" --output out/new.tmx --atlas out/standard.png --tile-size 16
has '<map ' out/new.tmx
ok tiles build out/new.tmx --layout standard --clip --check
exits 1 tiles build levels/cells.json --layout standard --offset 0.5 --check
ok tiles build levels/mask.png --invert
json 'len(j["physical"]["cells"]) == 19'
cp levels/layers.tscn out/a.tscn
ok tiles edit out/a.tscn --place 7,7:8,7 --erase 1,1 --edits tiles/edits.csv --tile 0,0 \
  --tileset tiles/terrain.json --in-place
ok tiles build out/a.tscn --layout standard -o out/edited.json
json '[cell[0] for cell in cells(j["physical"])] ==
  [[0, 0], [1, 0], [1, 2], [2, 1], [2, 2], [3, 2], [7, 7], [8, 7]]' out/edited.json
ok tiles build levels/cells.json --layout standard --into out/a.tscn
ok diff levels/layers.tscn out/a.tscn
ok tiles build out/a.tscn out/edited.json --in-place
ok tiles build out/a.tscn out/edited.json --layout five --check
ok tiles edit levels/world.ldtk --erase 3,3 "${tiling[@]}" --clip -o out/less.tmj \
  --atlas out/standard.png --tile-size 16
json 'j["tilewidth"] == 16' out/less.tmj
ok tiles edit levels/mask.png --invert --erase 0,0 --output -
json 'len(j["physical"]["cells"]) == 18'
ok tiles render levels/world.ldtk "${tiling[@]}" --clip --atlas out/standard.png --tile-size 16 \
  --scale 2 --grid -o out/level.png
ok tiles render levels/mask.png --invert --tileset tiles/terrain.json --output out/mask.png
ok tiles atlas out/five-flags.png --order corner,diagonal,side,inner,full --tolerance 40 \
  --layout standard --output out/baked.png --tres out/baked.tres --tsx out/baked.tsx
is_png out/{level,mask,baked}.png
starts '[gd_resource type="TileSet"' out/baked.tres
has '<tileset ' out/baked.tsx
ok tiles learn levels/layers.tscn --physical Physical --visual Visual --solid 0,0 --source-id 0 \
  -o out/learnt.json
json 'j["kind"] == "tileset" and j["offset"] == -0.5 and j["terrains"]' out/learnt.json
ok tiles build levels/layers.tscn --tileset out/learnt.json --check
ok tiles learn levels/cells.json --output -

# validate
ok validate scenes guns stages/raid.json stages/unity.json --run --threads 2
ok validate guns/fan.json --strict --kind gun --format text
exits 1 validate guns/fan.json --set shotWays=many
printf '{"kind": "gun",\n "shotWais": 3, "aim": 7}' >out/bad.json
exits 1 validate out/bad.json
starts 'out/bad.json:2:2: error[unknown-key]: '
exits 1 validate out/bad.json --format json --max-diagnostics 1
json 'has(j, "files errors warnings omitted passed_over") and (j["errors"], j["omitted"]) == (2, 1) and
  has(d := j["diagnostics"][0], "message hint") and
  [d[key] for key in "file line column pointer severity code".split()] ==
  ["out/bad.json", 2, 2, "/shotWais", "error", "unknown-key"]'
exits 1 validate out/bad.json --format github
starts '::error file=out/bad.json,line=2,col=2,'
exits 1 validate out/bad.json --format sarif -o out/bad.sarif
json 'j["version"] == "2.1.0" and j["runs"][0]["results"][0]["ruleId"] == "unknown-key"' out/bad.sarif
exits 1 validate out/bad.json --format junit --output out/bad.xml
has '<failure' out/bad.xml
frozen=(scenes/squad.json --set agents.enemy.components.flank.target_lock_smoothness=0)
ok validate "${frozen[@]}" --allow flank-frozen-lock --format json
json '"flank-frozen-lock" not in [each["code"] for each in j["diagnostics"]]'
exits 1 validate "${frozen[@]}" --deny flank-frozen-lock
exits 1 validate "${frozen[@]}" --strict
echo '{"required": ["price"]}' >out/shop.schema.json
exits 1 validate guns/fan.json --schema out/shop.schema.json
exits 2 validate no-such-file.json

# diff
ok sim scenes/coaster.json -o out/coaster.csv
exits 1 diff tracks/coaster.csv out/coaster.csv --json --plot out/parted.png --kind trace
json 'j["kind"] == "trace" and j["same"] is False and j["ids"] == ["ship"] and j["first"] == j["worst"] and
  [j["first"][key] for key in "type tick id column expected actual expected_line actual_line".split()] ==
  ["value", 1, "ship", "x", 2.001, 2, 3, 3] and has(j["first"], "distance") and
  has(j, "more_ids rows values different_values missing_rows extra_rows missing_columns") and
  has(j["columns"][0], "name different greatest_distance")'
ok diff tracks/coaster.csv out/coaster.csv --abs 0.001
ok diff tracks/coaster.csv out/coaster.csv --rel 0.001
ok diff tracks/coaster.csv out/coaster.csv --tol x=0.001
ok diff tracks/coaster.csv - --ignore x <out/coaster.csv
exits 2 diff tracks/coaster.csv out/coaster.csv --ignore x,y
exits 1 diff out/standard.png out/edge16.png --kind picture --json --plot out/changed.png
json 'j["kind"] == "picture" and has(j, "same worst different_pixels expected_size actual_size") and
  has(j["first"], "pixel expected actual distance")'
is_png out/{parted,changed}.png
ok diff levels/drawn.txt levels/mask.png --kind level
exits 1 diff levels/cells.json out/edited.json --json
json 'j["kind"] == "level" and j["same"] is False and has(j["layers"][0]["first"][0], "pos expected actual") and
  has(j["layers"][0], "name same in_expected in_actual missing_cells extra_cells different_cells")'

# test. How a picture is drawn is no promise, so those goldens are accepted first.
ok test --update --filter 'preview *'
ok test sortie.suite.json --jobs 2 --verbose --format text --junit out/junit.xml --report out/report
[[ $(tail -n 1 "$out") == '42 passed, 0 failed' ]]
[[ $(grep -c '<testcase ' out/junit.xml) == 42 && -s out/report/index.html ]]
ok test --list --filter 'scenes/squad.json' --filter gun1 --shard 1/1
has '^sim scenes/squad.json$'
has '^sim stages/table.json \(gun1\)$'
ok test --list --shard 2/5
cmp "$out" shard-2-of-5.list
mv golden/guns/fan.csv golden/guns/renamed.csv
exits 1 test --filter fan.json --format github -j 1
has '^::error file=guns/fan.json,'
ok test --update --prune --filter fan.json -v
[[ ! -e golden/guns/renamed.csv && -s golden/guns/fan.csv ]]
exits 2 test no-such-suite.json

# sweep
ok sweep guns/fan.json --vary shotWays=1,2 --vary damage=1..2:0.5 --seeds 0..1 --jobs 2 -o out/sweep.csv \
  --sheet out/sweep.png --tick 30 --scale 0.2
starts variant,shotWays,damage,seed,outcome,ticks,steps,peak,peakTick,fired,hits,firstHitTick out/sweep.csv
has '^12,2,2,1,ok,60,' out/sweep.csv
is_png out/sweep.png
ok sweep scenes/coaster.json --seeds 0..9 --ticks 2 --shard 1/1 -j 1 --output -
has ',agents\.ship\.path_length,'
exits 1 sweep stages/raid.json --vary budgets.maxBullets=1,50
has '^1,1,over-budget,'

# dodge
ok dodge stages/raid.json --speed 3 --focus-speed 1 --clearance 2 --effort 100 \
  --witness out/witness.csv --plot out/route.png
starts dodgeable
starts tick,x,y out/witness.csv
is_png out/route.png
for witness in out/witness.csv tracks/witness.csv; do
  ok sim stages/raid.json --player-track $witness --hold-fire --summary
  json 'j["hits"] == 0'
done
ok dodge guns/fan.json --seeds 0..1 --json
json 'j["answer"] == "dodgeable" and j["failedSeeds"] == [] and len(j["seeds"]) == 2 and
  has(j, "seed ticks survivedTicks impossibleTick clearance clearanceTick safeSpot")'
echo '{"kind": "gun", "ticks": 200}' >out/straight.json
exits 1 dodge out/straight.json --speed 0
starts impossible
exits 3 dodge guns/fan.json --ticks 600 --set shotWays=90 --set shotWaysAngleInterval=1 --clearance 8 --effort 1
starts unknown

# schema, init, explain, completions and man
for kind in bulletml gun level scene stage suite table tileset; do
  ok init $kind
  ok validate - --kind $kind <<<"$(cat "$out")"
  [[ $kind == bulletml ]] || { ok schema $kind && has 'draft-07'; }
done
ok init gun -o out/starter.json
exits 2 init scene -o out/starter.json
ok init scene --force --output out/starter.json
ok schema gun -o out/gun.schema.json
ok validate guns/fan.json --schema out/gun.schema.json
ok schema gun --output -
ok explain
has '^unknown-key +error '
ok explain flank-frozen-lock
starts 'warning[flank-frozen-lock]'
ok completions bash -o out/sortie.bash
bash -n out/sortie.bash
ok completions zsh --output out/_sortie
ok completions fish
has '^complete -c sortie'
ok man -o out/sortie.1
starts '.TH SORTIE 1' out/sortie.1
ok man --output -

# The flags of every command
ok sim stages/raid.json -o out/raid.csv --depfile out/raid.d --quiet
starts 'out/raid.csv:' out/raid.d
has '^ +stages/table\.json' out/raid.d
ok validate "${frozen[@]}" -q --depfile out/checked
starts 'out/checked:' out/checked
