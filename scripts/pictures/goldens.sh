# shellcheck shell=bash
review=$(mktemp -d)
cp fixtures/guns/ring.json "$review"
echo '{"kind": "suite", "cases": [{"files": "ring.json", "run": "sim"}]}' >"$review/old.json"
sed 's/"sim"/"sim", "args": ["--set", "shotAngle=4"]/' "$review/old.json" >"$review/new.json"
sortie test "$review/old.json" --update
sortie test "$review/new.json" --report "$review/report" || (($? == 1))
cp "$review/report/pictures/cause1.png" "${images:?}/review-change.png"
rm -r "$review"
