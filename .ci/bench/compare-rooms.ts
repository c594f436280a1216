// Runs the load generator against the Node server and against Felt, one after the other.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { printComparison, printTableHeader } from "./statistics.ts";

export interface Setup {
  feltPath: string;
  /** Holds the load generator, and the compiled Node programs. Node's type stripping would add to their memory. */
  buildDirectory: string;
  /** Holds each run's data. Nothing is deleted between runs, because that would slow the next. */
  dataDirectory: string;
  runCount: number;
}

interface Workload {
  loadFlags: string[];
  environment: Record<string, string>;
}

type Command = [program: string, ...args: string[]];

/** The fields of the load generator's report, with their labels. */
const METRICS = {
  serverCpuUsPerAction: "CPU an action, µs",
  actionsPerSec: "Actions a second",
  p50: "Action to ack, p50, ms",
  p99: "Action to ack, p99, ms",
  rssMB: "Memory, MB",
  setupSec: "Sign in, seat and start everyone, s",
  bytesPerAction: "Bytes an action",
};
type Report = Record<keyof typeof METRICS, number>;

const SEATS_PER_TABLE = 6;
const START_TIMEOUT_MS = 10_000;
const CAPACITY_P99_MS = 50;
/** The capacity search ends at MAX_CAPACITY_TABLES, the load generator's limit. */
const CAPACITY_STEP_TABLES = 1500;
const MAX_CAPACITY_TABLES = 10_000;

const buildFlatOutWorkload = (journalFiles: "on" | "off"): Workload => ({
  loadFlags: ["-tables=100", "-think=0", "-warmup=4s", "-duration=10s"],
  environment: { NEXT_HAND_DELAY_MS: "0", JOURNAL_FILES: journalFiles },
});

const buildThinkingWorkload = (tableCount: number): Workload => ({
  loadFlags: [`-tables=${tableCount}`, "-think=1s", "-warmup=1s", "-duration=8s"],
  environment: { NEXT_HAND_DELAY_MS: "1500" },
});

const buildCommands = (setup: Setup): Record<"peer" | "felt", Command> => ({
  peer: [process.execPath, join(setup.buildDirectory, "rooms/server.js")],
  felt: [setup.feltPath],
});

async function findFreePort() {
  await using listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  return (listener.address() as AddressInfo).port;
}

async function waitUntilHealthy(url: string) {
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await fetch(`${url}/healthz`).catch(() => null))?.ok) {
    if (Date.now() > deadline)
      throw new Error(`${url}/healthz did not respond within ${START_TIMEOUT_MS} ms`);
    await setTimeout(50);
  }
}

/** Throws if the server violates the protocol or a table stalls. */
async function measureServer(setup: Setup, [program, ...args]: Command, workload: Workload): Promise<Report> {
  const port = await findFreePort();
  const url = `http://127.0.0.1:${port}`;
  const DATA_DIR = mkdtempSync(join(setup.dataDirectory, "run-"));
  // The server inherits no variables, so that none can change its defaults.
  const env = {
    HOST: "127.0.0.1",
    PORT: String(port),
    DATA_DIR,
    RATE_LIMITS: "off",
    LOG_LEVEL: "warn",
    ...workload.environment,
  };
  const server = spawn(program, args, { env, stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(server, "exit");
  try {
    await waitUntilHealthy(url);
    const flags = [`-url=${url}`, `-pid=${server.pid}`, ...workload.loadFlags];
    return JSON.parse((await promisify(execFile)(join(setup.buildDirectory, "load"), flags)).stdout);
  } finally {
    server.kill("SIGKILL");
    await exited;
  }
}

async function compareWorkload(setup: Setup, title: string, workload: Workload, metrics: (keyof Report)[]) {
  const commands = buildCommands(setup);
  const runs: { peer: Report; felt: Report }[] = [];
  while (runs.length < setup.runCount) {
    runs.push({
      peer: await measureServer(setup, commands.peer, workload),
      felt: await measureServer(setup, commands.felt, workload),
    });
  }
  printTableHeader(title, "Node", "Felt", "Felt's lead (range)");
  for (const metric of metrics) {
    printComparison(
      METRICS[metric],
      runs.map(({ peer, felt }) => ({ peer: peer[metric], felt: felt[metric] })),
      metric === "actionsPerSec",
    );
  }
}

export const compareFlatOut = (setup: Setup) =>
  compareWorkload(setup, "100 tables flat out", buildFlatOutWorkload("on"), [
    "serverCpuUsPerAction",
    "actionsPerSec",
    "p99",
    "bytesPerAction",
  ]);

export const compareWithoutFiles = (setup: Setup) =>
  compareWorkload(setup, "100 tables flat out, JOURNAL_FILES=off on both", buildFlatOutWorkload("off"), [
    "serverCpuUsPerAction",
    "actionsPerSec",
  ]);

export const compareThinking = (setup: Setup) =>
  compareWorkload(setup, "9,000 thinking players", buildThinkingWorkload(1500), [
    "serverCpuUsPerAction",
    "rssMB",
    "setupSec",
    "p50",
    "p99",
  ]);

/** Adds thinking players to each server until its p99 reaches CAPACITY_P99_MS or a run fails. */
export async function compareCapacity(setup: Setup) {
  printTableHeader("Server", "Thinking players", METRICS.p99, METRICS.serverCpuUsPerAction, METRICS.rssMB);
  for (const [name, command] of Object.entries(buildCommands(setup))) {
    for (
      let tableCount = CAPACITY_STEP_TABLES;
      tableCount <= MAX_CAPACITY_TABLES;
      tableCount += CAPACITY_STEP_TABLES
    ) {
      const workload = buildThinkingWorkload(tableCount);
      workload.loadFlags.push("-setup=3m", "-stall=20s");
      const report = await measureServer(setup, command, workload).catch((error: Error) =>
        console.error(error.message),
      );
      const result = report
        ? `${report.p99} | ${report.serverCpuUsPerAction} | ${report.rssMB}`
        : "the run failed | |";
      console.log(`| ${name === "peer" ? "Node" : "Felt"} | ${tableCount * SEATS_PER_TABLE} | ${result} |`);
      if (!report || report.p99 >= CAPACITY_P99_MS) break;
    }
  }
}
