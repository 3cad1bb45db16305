# shellcheck shell=bash
sortie validate --strict --run oracle
sortie sim oracle/stage.json --difficulty hard --hash | grep -qx bfdf75375acaac5d
sortie preview oracle/stage.json --difficulty normal --verse 'last word' -o last.png
sortie sweep oracle/stage.json --difficulty hard --seeds 0..1 --ticks 60 -o seeds.csv
sortie dodge oracle/stage.json --difficulty easy --ticks 200
