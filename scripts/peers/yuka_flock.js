// The benchmark's flock in Yuka. Prints the processor seconds of one step.
// usage: node yuka_flock.js AGENTS SIDE TICKS CELLS stock|direct
// CELLS is the count along one side of its cell space. `stock` keeps Yuka's neighbour query, which
// looks at every cell, and `direct` replaces it as a user who had profiled the game would.
const YUKA = require("yuka");
const [agents, side, ticks, cells] = process.argv.slice(2, 6).map(Number);

class DirectCells extends YUKA.CellSpacePartitioning {
  query(position, radius, result) {
    const cellAt = (value) =>
      Math.max(0, Math.min(cells - 1, Math.floor((value / side + 0.5) * cells)));
    const [lastX, lastZ] = [cellAt(position.x + radius), cellAt(position.z + radius)];
    let count = 0;
    for (let x = cellAt(position.x - radius); x <= lastX; x++) {
      for (let z = cellAt(position.z - radius); z <= lastZ; z++) {
        const {entries} = this.cells[x * cells + z];
        for (let i = 0; i < entries.length; i++) result[count++] = entries[i];
      }
    }
    result.length = count;
    return result;
  }
}

const world = new YUKA.EntityManager();
const Cells = process.argv[6] === "direct" ? DirectCells : YUKA.CellSpacePartitioning;
world.spatialIndex = new Cells(side, 1, side, cells, 1, cells);
for (let i = 0; i < agents; i++) {
  const bird = new YUKA.Vehicle();
  const angle = Math.random() * 2 * Math.PI;
  bird.position.set((Math.random() - 0.5) * side, 0, (Math.random() - 0.5) * side);
  bird.velocity.set(Math.cos(angle) * 5, 0, Math.sin(angle) * 5);
  Object.assign(bird,
    {maxSpeed: 10, maxForce: 30, updateNeighborhood: true, neighborhoodRadius: 10});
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
const seconds = Math.min((performance.now() - start) / 1e3, process.cpuUsage(cpu).user / 1e6);

const neighbours = world.entities.reduce((sum, bird) => sum + bird.neighbors.length, 0) / agents;
if (neighbours < 9) throw new Error(`each bird found only ${neighbours} neighbours`);
console.log(seconds / ticks);
