// Takes the page to the user's seat in a tournament, or to a tournament's lobby.
import { fetchTournament } from "../../tournaments/api";
import { buildLobbyPath } from "../../tournaments/links";
import { recentTournaments } from "../../tournaments/recent";
import { showToast } from "../../ui/messages";
import type { Code, TournamentSeated } from "../../wire/rooms";
import { isLive, previousRoom, room, takeAssignedSeat } from "../client";
import { isTvMode, targetRoomCode } from "../room-url";
import { waitUntil } from "../wait-until";
import { t } from "./strings";

let latestSeating: TournamentSeated | undefined;
/** The server repeats `tournament.seated`, and the user is notified once of each token. */
let notifiedToken = "";

/** Takes the seat in `seating`, unless the page is a television or the user is playing in an ordinary room. */
export async function followSeating(seating: TournamentSeated): Promise<void> {
  latestSeating = seating;
  // The decision depends on the room in the URL, which a new socket may still be joining.
  await waitUntil(() => isLive.value && (room.value !== undefined || !targetRoomCode.value));
  if (latestSeating !== seating) return;
  const current = room.value;
  if (current?.isWatching && isTvMode.value) return;
  const isInOrdinaryGame =
    current &&
    !current.tournament.value &&
    !current.isWatching &&
    current.viewState.value.status?.state !== "ended";
  const isNew = notifiedToken !== seating.reconnectToken;
  notifiedToken = seating.reconnectToken;
  if (isInOrdinaryGame) {
    if (isNew) showToast(t("seatWaiting", { code: seating.code }));
    return;
  }
  await takeAssignedSeat(seating);
  if (!isNew || !current?.tournament.value || current.id === seating.roomId) return;
  await waitUntil(() => room.value !== current && !previousRoom.value);
  showToast(t("moved", { number: seating.tableNumber }));
}

/**
 * Handles the failure, with `errorCode`, to enter the room `code`. It opens the lobby if `code` is a tournament's, or
 * that of the tournament's table that this browser displayed last. The promise resolves only if it is neither.
 */
export async function redirectToLobby(code: string, errorCode: Code): Promise<void> {
  const normalizedCode = code.trim().toUpperCase();
  const tournament =
    recentTournaments.value.find(({ roomCode }) => roomCode === normalizedCode) ??
    (errorCode === "ROOM_NOT_FOUND"
      ? (await fetchTournament(normalizedCode, 1).catch(() => undefined))?.tournament
      : undefined);
  if (tournament) await new Promise(() => location.replace(buildLobbyPath(tournament.code)));
}
