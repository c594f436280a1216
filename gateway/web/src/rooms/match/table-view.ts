import { formatHandName } from "../../i18n/hand-names";
import { seatBubbles } from "../../table/bubbles";
import type { SeatView, TableView, Tag } from "../../table/view";
import type { LedgerRow, RoomSnapshot, Seat } from "../../wire/rooms";
import { t } from "./strings";
import { buildClockView } from "./time-bank";
import type { MatchViewState } from "./view-state";

/** Whether `seat` prevents the game from starting. The host never does, because Start also marks the host ready. */
export function isBlockingStart(seat: Seat, room: RoomSnapshot): boolean {
  return !seat.ready && seat.userId !== room.actingOwnerId && seat.status !== "sitout";
}

/** Removes seat reservations, which would display a player in both seats during a seat change. */
export const omitReservedSeats = (room: RoomSnapshot): RoomSnapshot => ({
  ...room,
  seats: room.seats.filter((seat) => seat.status !== "reserved"),
});

/** Returns the IDs of the seats that a player can move to. There are none after the match starts. */
function listVacantSeats({ matchId, settings, seats }: RoomSnapshot): number[] {
  if (matchId) return [];
  return [...Array(settings.maxSeats).keys()].filter((id) => !seats.some((seat) => seat.seatId === id));
}

const isAway = (seat: Seat) => !seat.isBot && !seat.connected;

function buildAbsenceTag(seat: Seat): Tag | undefined {
  if (seat.status === "left") return { text: t("left") };
  if (isAway(seat)) return { text: t("away"), tone: "warn" };
  return undefined;
}

function buildLobbyTag(seat: Seat, room: RoomSnapshot): Tag | undefined {
  if (seat.status === "sitout") return { text: t("sittingOut") };
  if (room.tournament) return undefined;
  if (seat.userId === room.actingOwnerId) return { text: t("host"), tone: "strong" };
  return seat.ready ? { text: t("ready"), tone: "good" } : { text: t("notReady") };
}

function buildIdleTag(seat: Seat, ledgerRow?: LedgerRow): Tag {
  if (ledgerRow?.stack === 0) return { text: t("noChips") };
  if (seat.status === "sitout") return { text: t("sittingOut") };
  return { text: t(ledgerRow?.waitingForBigBlind ? "waitsForBigBlind" : "nextHand") };
}

/** Names the hand of `seat` on the displayed board, until it folds or a board is paid. */
function buildHandNameTag({ cards = [], dimmed }: SeatView, table: TableView): Tag | undefined {
  const holeCards = cards.filter((card) => card !== null);
  if (dimmed || holeCards.length < 2 || table.boardHighlights) return undefined;
  return { text: formatHandName([...holeCards, ...table.board]) };
}

/** Merges the seats of the hand in `viewState` with the room's other members into one TableView. */
export function buildTableView(room: RoomSnapshot, viewState: MatchViewState, ownSeatId?: number): TableView {
  const table = viewState.table ?? { handKey: "lobby", seats: [], board: [], pot: 0 };

  const buildSeatView = (seat: Seat): SeatView => {
    const dealtSeat =
      viewState.userIds[seat.seatId] === seat.userId
        ? table.seats.find(({ id }) => id === seat.seatId)
        : undefined;
    const ledgerRow = viewState.status?.ledger.find((row) => row.userId === seat.userId);
    const stack = ledgerRow?.stack ?? room.settings.startStack;
    const base = { id: seat.seatId, name: seat.displayName, isBot: seat.isBot, stack };
    if (!viewState.table)
      return { ...base, dimmed: isAway(seat), tag: buildAbsenceTag(seat) ?? buildLobbyTag(seat, room) };
    if (!dealtSeat || (dealtSeat.dimmed && !dealtSeat.tag)) {
      return { ...base, dimmed: true, tag: buildAbsenceTag(seat) ?? buildIdleTag(seat, ledgerRow) };
    }
    if (table.pot === 0 && viewState.status && viewState.status.state !== "playing") {
      // While play is suspended, the seat shows its presence and current stack instead of the last hand's result.
      const isIdle = stack === 0 || seat.status === "sitout";
      return {
        ...dealtSeat,
        stack,
        tag: buildAbsenceTag(seat) ?? (isIdle ? buildIdleTag(seat, ledgerRow) : undefined),
      };
    }
    if (table.pot === 0 && dealtSeat.tag) return dealtSeat;
    const ownHandTag = seat.seatId === ownSeatId ? buildHandNameTag(dealtSeat, table) : undefined;
    return { ...dealtSeat, tag: buildAbsenceTag(seat) ?? ownHandTag ?? dealtSeat.tag };
  };

  // A player who has left the room may still have cards in the displayed hand.
  const departedSeats = table.seats.filter(
    ({ id, dimmed }) => !dimmed && !room.seats.some((seat) => seat.seatId === id),
  );
  const seats = [...room.seats.map(buildSeatView), ...departedSeats].map((seat) => ({
    ...seat,
    speech: seatBubbles.value[seat.id],
  }));
  return {
    ...table,
    heroSeat: ownSeatId,
    seats,
    clock: buildClockView(viewState),
    vacantSeats: viewState.table ? [] : listVacantSeats(room),
  };
}
