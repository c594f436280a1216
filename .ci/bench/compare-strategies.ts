// Plays the same strategies on Node's sandboxes and with `felt match`, each pinned to one core.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Setup } from "./compare-rooms.ts";
import { printComparison, printTableHeader } from "./statistics.ts";

type Strategies = [first: string, second: string];

interface Pairing {
  label: string;
  strategies: Strategies;
  /** If set, Felt plays these instead: the same job on the poker helpers, which Node lacks. */
  feltStrategies?: Strategies;
  runtime: "isolated-vm" | "vm";
  matchCount: number;
}

const HEAVY_STRATEGY = "../../../../../shared/cases/opponents/heavy.js";

const PAIRINGS: Pairing[] = [
  { label: "Two callers", strategies: ["caller.js", "caller.js"], runtime: "isolated-vm", matchCount: 200 },
  { label: "Two callers", strategies: ["caller.js", "caller.js"], runtime: "vm", matchCount: 50 },
  {
    label: "A modeller and a caller",
    strategies: ["modeller.js", "caller.js"],
    runtime: "isolated-vm",
    matchCount: 200,
  },
  {
    label: "Two modellers",
    strategies: ["modeller.js", "modeller.js"],
    runtime: "isolated-vm",
    matchCount: 200,
  },
  {
    label: "Classes, Map and generators",
    strategies: ["modern.js", "modern.js"],
    runtime: "isolated-vm",
    matchCount: 100,
  },
  {
    label: "Monte Carlo in JavaScript",
    strategies: ["montecarlo.js", "montecarlo.js"],
    runtime: "isolated-vm",
    matchCount: 5,
  },
  {
    label: "The same, Felt on poker.equity",
    strategies: ["montecarlo.js", "montecarlo.js"],
    feltStrategies: ["equity-helper.js", "equity-helper.js"],
    runtime: "isolated-vm",
    matchCount: 100,
  },
  {
    label: "Ranges and a river solver, Felt on the range helpers",
    strategies: [HEAVY_STRATEGY, HEAVY_STRATEGY],
    feltStrategies: ["range-helpers.js", "range-helpers.js"],
    runtime: "vm",
    matchCount: 5,
  },
];

const resolveStrategy = (name: string) => resolve(import.meta.dirname, "arena/strategies", name);

/** Returns the command's output, and the CPU time of it and of the processes that it waited for. */
function runOnOneCore(command: string[]) {
  const script = 'TIMEFORMAT="%3U %3S"; time taskset --cpu-list 0 "$@"';
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, "bash", ...command], {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  if (status !== 0) throw new Error(`${command.join(" ")} failed: ${stderr}`);
  const [userSeconds, systemSeconds] = stderr.trim().split(/\s/).slice(-2);
  return { stdout, cpuUs: (Number(userSeconds) + Number(systemSeconds)) * 1e6 };
}

function measurePeer(setup: Setup, { strategies, runtime, matchCount }: Pairing): number {
  const program = [process.execPath, "--no-node-snapshot", join(setup.buildDirectory, "arena/match.js")];
  const report = JSON.parse(
    runOnOneCore([
      ...program,
      `--runtime=${runtime}`,
      `--matches=${matchCount}`,
      ...strategies.map(resolveStrategy),
    ]).stdout,
  );
  if (report.failureCount > 0)
    throw new Error(`${report.failureCount} decisions of ${strategies} failed on ${runtime}`);
  return report.cpuUsPerDecision;
}

/** Unlike the peer's time, Felt's includes start-up. */
function measureFelt(setup: Setup, pairing: Pairing) {
  const strategies = pairing.feltStrategies ?? pairing.strategies;
  const flags = [`--matches=${pairing.matchCount}`, "--hands=100", "--seed=compare", "--quiet", "--json"];
  const { stdout, cpuUs } = runOnOneCore([
    setup.feltPath,
    "match",
    ...strategies.map(resolveStrategy),
    ...flags,
  ]);
  let decisionCount = 0;
  for (const line of stdout.trim().split("\n")) {
    const { decisions, errors }: { decisions: [number, number]; errors: unknown[] } = JSON.parse(line).result;
    if (errors.length > 0) throw new Error(`decisions of ${strategies} failed on Felt: ${line}`);
    decisionCount += decisions[0] + decisions[1];
  }
  return cpuUs / decisionCount;
}

export async function compareStrategies(setup: Setup) {
  printTableHeader("CPU a decision, µs", "Node", "Felt", "Felt's lead (range)");
  for (const pairing of PAIRINGS) {
    const missingPath = pairing.strategies.map(resolveStrategy).find((path) => !existsSync(path));
    if (missingPath) {
      console.error(`Skipped "${pairing.label}": ${missingPath} does not exist.`);
      continue;
    }
    const pairs = Array.from({ length: setup.runCount }, () => ({
      peer: measurePeer(setup, pairing),
      felt: measureFelt(setup, pairing),
    }));
    printComparison(`${pairing.label} (${pairing.runtime})`, pairs);
  }
}
