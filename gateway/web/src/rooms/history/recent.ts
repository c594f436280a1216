import { createPersistentSignal } from "../../ui/storage";
import type { LedgerRow } from "../../wire/rooms";

const MAX_STORED_GAMES = 20;

export interface RecentGame {
  roomId: string;
  roomCode: string;
  userId: string;
  playedAt: number;
  /** The final ledger, if this browser received it. */
  standings?: LedgerRow[];
}

/** The most recent games in this browser, stored so that their hands are accessible after the rooms are deleted. */
export const recentGames = createPersistentSignal<RecentGame[]>("recentGames", []);

export const findRecentGame = (roomId: string, userId: string): RecentGame | undefined =>
  recentGames.value.find((game) => game.roomId === roomId && game.userId === userId);

/** Adds `game` to `recentGames`, or merges it into the entry with the same `roomId`. */
export function storeRecentGame(game: RecentGame): void {
  const previous = findRecentGame(game.roomId, game.userId);
  const others = recentGames.peek().filter(({ roomId }) => roomId !== game.roomId);
  recentGames.value = [{ ...previous, ...game }, ...others].slice(0, MAX_STORED_GAMES);
}
