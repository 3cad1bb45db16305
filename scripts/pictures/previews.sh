# shellcheck shell=bash
sweep=fixtures/guns/eased-sweep.json
sortie preview $sweep -o "${images:?}/preview-snapshot.png"
sortie preview $sweep --mode trails --to 120 -o "$images/preview-trails.png"
sortie preview $sweep --mode heatmap --to 300 -o "$images/preview-heatmap.png"
sortie preview fixtures/stages/citadel.json --mode timeline --set budgets.maxBullets=350 \
  -o "$images/preview-timeline.png"
sortie preview fixtures/guns/spiral.json --from 300 --to 342 --scale 0.6 --bare \
  -o "$images/preview-animation.gif"
sortie sim fixtures/scenes/flanker-and-platform.json --hash --plot "$images/preview-plot.png"
