// Plays matches between two strategies on a Node sandbox, and prints the CPU time per decision as one JSON line.
// The time covers all threads, the dealer and the new contexts, but not start-up or the warm-up matches.
// Cards and Math.random are seeded, so every runtime plays the same hands. Nothing is recorded or stored.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { type Player, playMatch } from "./dealer.ts";
import { EPILOGUE } from "./prelude.ts";
import { createRandom } from "./random.ts";
import { COMPILERS_BY_RUNTIME, type OpenSandbox } from "./runtimes.ts";

const USAGE =
  "usage: node --no-node-snapshot match.ts --runtime vm|isolated-vm|quickjs [--matches 20] [--hands 100] [--warmup 3] FILE FILE";
const MATCH_BUDGET_MS = 8000;

interface Strategy {
  name: string;
  openSandbox: OpenSandbox;
}

interface Totals {
  handCount: number;
  decisionCount: number;
  failureCount: number;
}

function createPlayer({ name, openSandbox }: Strategy, seed: number, totals: Totals): Player & Disposable {
  const sandbox = openSandbox(seed);
  let finishedHands: object[] = [];
  let elapsedMs = 0;
  return {
    name,
    [Symbol.dispose]: sandbox.close,
    observeHand(hand) {
      finishedHands.push(hand);
    },
    decide(me, enemy, game) {
      totals.decisionCount++;
      if (elapsedMs < MATCH_BUDGET_MS) {
        const input = JSON.stringify([me, enemy, game, finishedHands]);
        finishedHands = [];
        const startedAt = performance.now();
        try {
          return JSON.parse(sandbox.decide(input));
        } catch {
          // After an exception or a timeout, the dealer checks or folds.
        } finally {
          elapsedMs += performance.now() - startedAt;
        }
      }
      totals.failureCount++;
      return {};
    },
  };
}

function playMatches(first: Strategy, second: Strategy, matchCount: number, maxHands: number) {
  const totals = { handCount: 0, decisionCount: 0, failureCount: 0 };
  for (let index = 0; index < matchCount; index++) {
    using firstPlayer = createPlayer(first, 3 * index + 1, totals);
    using secondPlayer = createPlayer(second, 3 * index + 2, totals);
    totals.handCount += playMatch([firstPlayer, secondPlayer], maxHands, createRandom(3 * index));
  }
  return totals;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runtime: { type: "string", default: "" },
    matches: { type: "string", default: "20" },
    hands: { type: "string", default: "100" },
    warmup: { type: "string", default: "3" },
  },
});
const compile = COMPILERS_BY_RUNTIME.get(values.runtime);
const [firstPath, secondPath] = positionals;
if (
  !compile ||
  !firstPath ||
  !secondPath ||
  ![values.matches, values.hands, values.warmup].every((text) => /^\d+$/.test(text))
) {
  console.error(USAGE);
  process.exit(2);
}
const loadStrategy = async (path: string) => ({
  name: basename(path, ".js"),
  openSandbox: await compile(readFileSync(path, "utf8") + EPILOGUE),
});
const first = await loadStrategy(firstPath);
const second = await loadStrategy(secondPath);

playMatches(first, second, Number(values.warmup), Number(values.hands));
const usageBefore = process.cpuUsage();
const totals = playMatches(first, second, Number(values.matches), Number(values.hands));
const { user, system } = process.cpuUsage(usageBefore);
console.log(JSON.stringify({ ...totals, cpuUsPerDecision: (user + system) / totals.decisionCount }));
