// Asks ajv about the shape of files: node ajv_verdicts.js SCHEMA FILE...
// Prints a JSON list of true and false. It throws if the schema is not valid draft-07.
const fs = require("fs");
const Ajv = require("ajv");

const read = (path) => JSON.parse(fs.readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
const [schema, ...files] = process.argv.slice(2);
const fits = new Ajv({ strict: false }).compile(read(schema));
console.log(JSON.stringify(files.map((file) => fits(read(file)))));
