// Prints the tables of docs/performance.md. Name some parts to run only those, or a study.
import { cpus } from "node:os";
import { manyRuns, oneRun } from "./against-numba.js";
import { gans, orbits, quantum } from "./against-peers.js";
import { files, penalties, threads } from "./exports.js";
import { fairGans } from "./fair-gans.js";
import { features, scaling } from "./features.js";
import { latency } from "./latency.js";
import { learners, moran } from "./learners.js";
import { edits, frames, watching, workers } from "./page.js";
import { rules, typedRules } from "./rules.js";
import { studies } from "./studies.js";
import { seed } from "./support.js";

const parts = {
  quantum,
  orbits,
  oneRun,
  manyRuns,
  typedRules,
  moran,
  learners,
  gans,
  penalties,
  threads,
  files,
  watching,
  frames,
  edits,
  latency,
  workers,
  scaling,
  rules,
  features,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);

console.log(`Seed ${seed}, ${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const name of chosen) await { ...parts, ...studies, ...fairGans }[name]();
