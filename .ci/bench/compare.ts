// Prints the side-by-side tables of docs/performance.md. Run it with `task compare`, which builds the programs first.
import { mkdtempDisposableSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { compareCapacity, compareFlatOut, compareThinking, compareWithoutFiles } from "./compare-rooms.ts";
import { compareStrategies } from "./compare-strategies.ts";

const SCENARIOS = new Map([
  ["flat-out", compareFlatOut],
  ["thinking", compareThinking],
  ["no-files", compareWithoutFiles],
  ["strategies", compareStrategies],
  ["capacity", compareCapacity],
]);

const buildDirectory = join(import.meta.dirname, "build");
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "3" },
    felt: { type: "string", default: join(buildDirectory, "felt") },
  },
});
if (!/^[1-9]\d*$/.test(values.runs) || !positionals.every((name) => SCENARIOS.has(name))) {
  console.error(`usage: task compare -- [--runs 3] [--felt BINARY] [${[...SCENARIOS.keys()].join("|")}]...`);
  process.exit(2);
}

using dataDirectory = mkdtempDisposableSync(join(tmpdir(), "felt-compare-"));
const setup = {
  feltPath: resolve(values.felt),
  buildDirectory,
  dataDirectory: dataDirectory.path,
  runCount: Number(values.runs),
};
console.log(`Node ${process.version}; load average before the runs: ${loadavg()[0]?.toFixed(1)}`);
for (const [name, runScenario] of SCENARIOS) {
  if (positionals.length === 0 || positionals.includes(name)) await runScenario(setup);
}
