// Steers one Yuka vehicle for each case on standard input, and prints its positions as JSON.
const YUKA = require("yuka");
const vector = ([x, y]) => new YUKA.Vector3(x, 0, y);

const paths = JSON.parse(require("fs").readFileSync(0, "utf8")).map((agent) => {
  const {type, target, deceleration, weight} = agent.components[0];
  const vehicle = new YUKA.Vehicle();
  Object.assign(vehicle, {mass: agent.mass, maxSpeed: agent.max_speed, maxForce: agent.max_force});
  vehicle.position.copy(vector(agent.position));
  vehicle.velocity.copy(vector(agent.velocity));
  const behavior = type === "seek" ? new YUKA.SeekBehavior(vector(target))
                                   : new YUKA.ArriveBehavior(vector(target), 0.3 * deceleration);
  vehicle.steering.add(Object.assign(behavior, {weight}));
  return Array.from({length: Number(process.argv[2])}, () => {
    vehicle.update(1 / 60);
    return [vehicle.position.x, vehicle.position.z];
  });
});
console.log(JSON.stringify(paths));
