# shellcheck shell=bash
warnings=(--strict --allow never-on-screen --deny missing-file)
echo '{"cases": [{"files": "boss.json", "run": "validate"}], "golden": "flags.golden"}' >flags.suite.json
for threads in --threads -j --jobs; do
  for command in "sim --json" "preview -o verse.png" "sweep --seeds 0..1 --json" \
    "dodge --track path.csv" "playtest --runs 1"; do
    # shellcheck disable=SC2086
    sortie $command boss.json --ticks 210 --verse fan $threads 2 "${warnings[@]}" >/dev/null
  done
  sortie validate boss.json --json $threads 2 | grep -q '"errors": 0'
  sortie test flags.suite.json --json --format json --exclude 'dodge *' $threads 2 "${warnings[@]}" |
    grep -q '"passed": 1'
done
sortie diff path.csv path.csv "${warnings[@]}"
sortie explain unknown-key --json | grep -q '"severity": "error"'
if [[ $SORTIE_GODOT ]]; then
  mkdir still
  echo 'config_version=5' >still/project.godot
  printf '[gd_scene format=3]\n[node name="Still" type="Node2D"]\n[node name="Dot" type="Area2D" parent="."]\n' >still/still.tscn
  sortie record still/still.tscn --ticks 2 --json | grep -q '"ticks": 2'
fi
