# shellcheck shell=bash
for gun in eased-sweep blades sunflower; do
  sortie preview "fixtures/guns/$gun.json" --scale 0.7 --bare -o "${images:?}/gun-$gun.png"
done
for gun in starburst:200 swirl:300 lasers:125 moons:260 serpents:170 frost:120; do
  sortie preview "fixtures/guns/${gun%:*}.json" --tick "${gun#*:}" --scale 0.7 --bare \
    -o "${images:?}/gun-${gun%:*}.png"
done
sortie preview fixtures/guns/snowflake.json --origin 192,224 --tick 135 --scale 0.7 --bare \
  -o "${images:?}/gun-snowflake.png"
