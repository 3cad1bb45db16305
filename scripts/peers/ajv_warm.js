// Prints the least seconds in which ajv reads, parses and checks a file, in a Node that has started
// and has compiled the schema, as in a watcher or a run over many files.
// usage: node ajv_warm.js SCHEMA FILE
const fs = require("fs");
const Ajv = require("ajv");

const read = (path) => JSON.parse(fs.readFileSync(path, "utf8"));
const fits = new Ajv({ strict: false }).compile(read(process.argv[2]));
let best = Infinity;
for (let i = 0; i < 10; i++) {
  const start = performance.now();
  if (!fits(read(process.argv[3]))) throw new Error("the file does not fit the schema");
  best = Math.min(best, performance.now() - start);
}
console.log(best / 1e3);
