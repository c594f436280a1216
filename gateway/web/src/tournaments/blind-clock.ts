import { useNow } from "../ui/useNow";
import type { Level, View } from "../wire/tournament";
import type { TournamentState } from "./api";

/** Well below a second, so that timer drift does not make the countdown skip a value. */
const RENDER_INTERVAL_MS = 250;

export interface BlindClock {
  level: Level;
  /** Undefined if the blinds rise no further. */
  nextLevel?: Level;
  /** The time left of the level or the break. */
  remainingMs: number;
  nextBreakInMs?: number;
}

export const isOver = ({ state }: View): boolean => state === "finished" || state === "cancelled";

/** Returns the clock at `serverNow`. A countdown stays at 0 until a later `view` has the next level. */
export function computeBlindClock(view: View, serverNow: number): BlindClock {
  const elapsedMs = view.state === "running" ? Math.max(0, serverNow - view.clockAt) : 0;
  return {
    level: view.levels[Math.min(view.level, view.levels.length) - 1] ?? { smallBlind: 0, bigBlind: 0 },
    nextLevel: view.levels[view.level],
    remainingMs: Math.max(0, view.remainingMs - elapsedMs),
    nextBreakInMs: view.nextBreakInMs === null ? undefined : Math.max(0, view.nextBreakInMs - elapsedMs),
  };
}

/** Returns the current clock, and rerenders as it counts down. */
export const useBlindClock = ({ tournament, clockOffsetMs }: TournamentState): BlindClock =>
  computeBlindClock(tournament, useNow(RENDER_INTERVAL_MS) + clockOffsetMs);
