# shellcheck shell=bash
escort=fixtures/scenes/triangle-escort.json
sortie sim $escort -o before.csv
sortie sim $escort --set 'events[0].set.formation_type=wedge' -o after.csv
sortie diff before.csv after.csv --plot "${images:?}/diff-paths.png" || [[ $? == 1 ]]

sortie preview fixtures/guns/fan.json --tick 150 -o before.png
sortie preview fixtures/guns/fan.json --tick 150 --set shotWays=9 -o after.png
sortie diff before.png after.png --plot "$images/diff-pixels.png" || [[ $? == 1 ]]
