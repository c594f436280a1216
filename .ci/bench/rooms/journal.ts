// The four audit files of one hand. Lines are buffered, and written off the event loop when the hand
// ends, without fsync. That is the cheapest way to produce these files, so it favours this server.
import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs";
import { join } from "node:path";
import type { Game } from "./game.ts";

type Manifest = { roomId: string; matchId: string; handId: string } & Record<string, unknown>;
type EventLine = { eventType: string; matchVersion: number; payload: object } & Record<string, unknown>;

/** Exits on an error, because a run without its journal would appear cheaper than it is. */
function exitOnError(error: Error | null) {
  if (!error) return;
  console.error("journal:", error.message);
  process.exit(1);
}

export class HandJournal {
  private readonly directory: string;
  private readonly manifest: Manifest;
  private readonly game: Game;
  private readonly events: string[] = [];
  private readonly checkpoints: string[] = [];
  private summary: string;
  private settlement: object | null = null;

  constructor(rootDirectory: string, manifest: Manifest, game: Game) {
    this.directory = join(rootDirectory, manifest.roomId, manifest.matchId, manifest.handId);
    this.manifest = manifest;
    this.game = game;
    this.summary = JSON.stringify({ street: null, pot: 0, currentBet: 0, seats: game.seats });
  }

  /** line holds the event's own fields. Each summary is serialized once and used three times. */
  recordEvent(line: EventLine) {
    const { game } = this;
    const before = this.summary;
    this.summary = JSON.stringify({
      street: game.street,
      pot: game.pot,
      currentBet: game.currentBet,
      seats: game.seats,
    });
    line.deckSeedHash = game.deckSeedHash;
    line.sidePots = game.computeSidePots();
    if (line.eventType === "handStarted") line.deckSeed = game.deckSeed;
    if (line.eventType === "settlement") this.settlement = line.payload;
    this.events.push(`${JSON.stringify(line).slice(0, -1)},"before":${before},"after":${this.summary}}\n`);
    this.checkpoints.push(
      `{"matchVersion":${line.matchVersion},"community":${JSON.stringify(game.community)},"state":${this.summary}}\n`,
    );
  }

  writeFiles() {
    const events = Buffer.from(this.events.join(""));
    const checksum = `sha256:${createHash("sha256").update(events).digest("hex")}`;
    const files = {
      "manifest.json": JSON.stringify({ ...this.manifest, finalizedAt: Date.now() }),
      "events.ndjson": events,
      "checkpoints.ndjson": this.checkpoints.join(""),
      "settlement.json": JSON.stringify({ handId: this.manifest.handId, ...this.settlement, checksum }),
    };
    mkdir(this.directory, { recursive: true }, (error) => {
      exitOnError(error);
      for (const [name, content] of Object.entries(files))
        writeFile(join(this.directory, name), content, exitOnError);
    });
  }
}
