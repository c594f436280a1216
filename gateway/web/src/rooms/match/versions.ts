import type { GameEvent, Snapshot } from "../net/messages";

/** A snapshot and the preceding events, in version order. */
export interface Update {
  events: GameEvent[];
  snapshot: Snapshot;
  /** Whether `events` contains every version since the previous update. */
  isComplete: boolean;
}

/**
 * Orders one match's messages by version: drops stale and duplicate messages, and calls `onGap` on a missing
 * version.
 */
export class VersionTracker {
  /** The highest version received. */
  latestVersion = 0;
  private appliedVersion?: number;
  private readonly events = new Map<number, GameEvent>();

  constructor(private readonly onGap: () => void) {}

  /** Buffers `event` until the next snapshot. */
  bufferEvent(event: GameEvent): void {
    const version = event.matchVersion;
    if (version <= (this.appliedVersion ?? 0)) return;
    this.events.set(version, event);
    this.recordVersion(version, version > this.latestVersion + 1);
  }

  /** Returns `snapshot` with the buffered events, or undefined if it is older than `latestVersion`. */
  applySnapshot(snapshot: Snapshot): Update | undefined {
    const version = snapshot.matchVersion;
    if (version < this.latestVersion) return undefined;
    // The first snapshot sets the baseline, so it is never a gap.
    this.recordVersion(version, version > this.latestVersion && this.appliedVersion !== undefined);

    const events = [...this.events.values()].sort((a, b) => a.matchVersion - b.matchVersion);
    const isComplete = events.length === version - (this.appliedVersion ?? 0);
    this.events.clear();
    this.appliedVersion = version;
    return { events, snapshot, isComplete };
  }

  private recordVersion(version: number, isGap: boolean): void {
    if (isGap) this.onGap();
    this.latestVersion = Math.max(this.latestVersion, version);
  }
}
