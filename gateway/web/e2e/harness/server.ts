import { type ChildProcess, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const ADMIN_TOKEN = "admin-token-for-browser-tests";

/** Returns a free port below the ephemeral range, so that the OS cannot reassign it during a server restart. */
async function findFreePort(): Promise<number> {
  const port = randomInt(20_000, 32_000);
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return findFreePort();
    throw error;
  }
  await once(probe.close(), "close");
  return port;
}

/** A server process with its own port and data directory. */
export class Server {
  private process?: ChildProcess;

  private constructor(
    readonly port: number,
    private readonly dataDir: string,
    private readonly settings: Record<string, string>,
  ) {}

  static async create(settings: Record<string, string>): Promise<Server> {
    const server = new Server(
      await findFreePort(),
      await mkdtemp(path.join(tmpdir(), "felt-data-")),
      settings,
    );
    await server.start();
    return server;
  }

  /** The base URL for requests from the test process. */
  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  async start(): Promise<void> {
    const binary = process.env.FELT_BIN;
    if (!binary) throw new Error("FELT_BIN is not set: use `npm run test:browser`");
    const env = {
      PORT: String(this.port),
      DATA_DIR: this.dataDir,
      INTERNAL_ADMIN_TOKEN: ADMIN_TOKEN,
      ARENA_BENCHMARK_HANDS: "0",
      ...this.settings,
    };
    const child = spawn(binary, { env });
    this.process = child;
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output = (output + chunk).slice(-4000);
      });
    }
    while (!(await fetch(`${this.url}/healthz`).catch(() => undefined))?.ok) {
      if (child.exitCode !== null)
        throw new Error(`the server exited with code ${child.exitCode} during startup:\n${output}`);
      await sleep(25);
    }
  }

  /** Sends SIGKILL to simulate a crash. */
  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  async remove(): Promise<void> {
    await this.kill();
    await rm(this.dataDir, { recursive: true, force: true, maxRetries: 3 });
  }
}
