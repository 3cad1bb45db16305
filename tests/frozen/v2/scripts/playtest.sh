# shellcheck shell=bash
sortie dodge oracle/stage.json --difficulty easy --verse 'last word' --effort 50 --json
sortie preview oracle/stage.json --names --ticks 60 -o names.png
sortie playtest gun.json --runs 2 --skill novice --plot hits.png --track run.csv --run 2 --json
sortie playtest oracle/stage.json --runs 2 --ticks 120 --skill average --shoot --reaction 12 \
  --input-gap 4 --error 0.1 --look-ahead 20 --attention 16 --safe-ticks 30 --speed 5 \
  --focus-speed 2 --max-hits-per-minute 1000 | grep -q '^hitsPerMinute '
sortie sweep gun.json --seeds 0..1 --ticks 60 --playtest --runs 2 --skill expert --shoot \
  --reaction 12 --input-gap 4 --error 0.1 --look-ahead 20 --attention 16 --safe-ticks 30 \
  --speed 5 --focus-speed 2 | grep -q hitsPerMinute
cat >playtest.suite.json <<'END'
{"kind": "suite", "golden": "playtest-golden", "cases": [
  {"files": "gun.json", "run": "playtest", "args": ["--runs", "2"]},
  {"files": "oracle/stage.json", "run": "sim", "args": ["--each-gun", "--hash", "--ticks", "30"]}]}
END
sortie test playtest.suite.json --update --format markdown | grep -q ' 0 failed$'
sortie playtest gun.json --runs 1 --kind gun --seed 1 --set ticks=60 --threads 1 --max-work 9000000 \
  --field 384x448 --margin 32 --origin 192,96 --player-radius 2 --hold-fire \
  --player-track run.csv
sortie init bulletml -o played.xml
sortie playtest played.xml --runs 1 --ticks 30 --rank 1 --player 192,300
sortie playtest oracle/stage.json --runs 1 --ticks 30 --difficulty easy --gun 1
