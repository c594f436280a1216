import type { Status } from "../../wire/rooms";
import { t } from "./strings";

/**
 * Returns a warning if the departure of `userId` would end the game, or else undefined. It duplicates the server's
 * rule: a game needs a seated human, and two seated players who have chips or may still rebuy.
 */
export function getGameEndWarning(status: Status | undefined, userId: string): string | undefined {
  if (!status || status.state === "ended" || status.ending) return undefined;
  const remaining = status.ledger.filter((row) => row.seatId !== null && row.userId !== userId);
  if (remaining.every((row) => row.isBot)) return t("lastHuman");
  if (remaining.filter((row) => row.stack > 0 || row.deciding).length < 2) return t("lastOpponent");
  return undefined;
}
