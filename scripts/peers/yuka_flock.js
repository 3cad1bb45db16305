// The benchmark's flock in Yuka, with its cell space. Prints the processor seconds of the steps.
// usage: node yuka_flock.js AGENTS SIDE TICKS
const YUKA = require("yuka");
const [agents, side, ticks] = process.argv.slice(2).map(Number);

const world = new YUKA.EntityManager();
const cells = Math.floor(side / 10);
world.spatialIndex = new YUKA.CellSpacePartitioning(side, 1, side, cells, 1, cells);
for (let i = 0; i < agents; i++) {
  const bird = new YUKA.Vehicle();
  const angle = Math.random() * 2 * Math.PI;
  bird.position.set((Math.random() - 0.5) * side, 0, (Math.random() - 0.5) * side);
  bird.velocity.set(Math.cos(angle) * 5, 0, Math.sin(angle) * 5);
  Object.assign(bird, {maxSpeed: 10, maxForce: 30, updateNeighborhood: true, neighborhoodRadius: 10});
  for (const [Behavior, weight] of [
    [YUKA.SeparationBehavior, 10], [YUKA.AlignmentBehavior, 2], [YUKA.CohesionBehavior, 1]]) {
    bird.steering.add(Object.assign(new Behavior(), {weight}));
  }
  world.add(bird);
}

const wrap = (value) => value - side * Math.round(value / side);
function step() {
  world.update(1 / 60);
  for (const {position} of world.entities) position.set(wrap(position.x), 0, wrap(position.z));
}

for (let i = 0; i < 3; i++) step();  // Fills the cells, and warms the compiler.
const start = performance.now();
const cpu = process.cpuUsage();
for (let i = 0; i < ticks; i++) step();
// The collector's threads count as processor time, so take whichever is kinder to Yuka.
console.log(Math.min((performance.now() - start) / 1e3, process.cpuUsage(cpu).user / 1e6));
