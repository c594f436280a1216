import { createPersistentSignal } from "../ui/storage";

const MAX_STORED_TOURNAMENTS = 8;

interface RecentTournament {
  code: string;
  name: string;
  /** The tournament's table that this browser displayed last. */
  roomCode?: string;
}

/** The tournaments that this browser has opened, newest first. */
export const recentTournaments = createPersistentSignal<RecentTournament[]>("recentTournaments", []);

/** Adds `entry` to `recentTournaments`, or merges it into the entry with the same `code`. */
export function storeRecentTournament(entry: RecentTournament): void {
  const entries = recentTournaments.peek();
  const previous = entries.find(({ code }) => code === entry.code);
  const others = entries.filter((other) => other !== previous);
  recentTournaments.value = [{ ...previous, ...entry }, ...others].slice(0, MAX_STORED_TOURNAMENTS);
}
