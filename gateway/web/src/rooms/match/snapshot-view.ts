import { ALL_IN, FOLDED } from "../../hand/apply-step";
import { formatSeatNumber } from "../../table/names";
import type { CardView, SeatView, TableView } from "../../table/view";
import type { PublicSeat, RoomSnapshot } from "../../wire/rooms";
import type { Snapshot } from "../net/messages";

/**
 * Builds a TableView whose chips, board and turn come only from `snapshot`. `eventView`, the same hand derived from
 * its events, supplies what a snapshot lacks: last actions, revealed cards, the second board and winners.
 */
export function buildSnapshotView(
  snapshot: Snapshot,
  room: RoomSnapshot,
  ownSeatId?: number,
  eventView?: TableView,
): TableView {
  const isPaid = snapshot.pot === 0;
  const buildSeatView = ({ seatId, stack, committed, status }: PublicSeat): SeatView => {
    const previousSeat = eventView?.seats.find((seat) => seat.id === seatId);
    const occupant = room.seats.find((seat) => seat.seatId === seatId);
    const hasCards = status === "active" || status === "allin";
    const ownCards = seatId === ownSeatId && "holeCards" in snapshot ? snapshot.holeCards : [];
    const previousCards: CardView[] = previousSeat?.cards?.[0] ? previousSeat.cards : [];
    const knownCards = ownCards.length > 0 ? ownCards : previousCards;
    return {
      id: seatId,
      name: previousSeat?.name ?? occupant?.displayName ?? formatSeatNumber(seatId),
      isBot: previousSeat?.isBot ?? occupant?.isBot,
      stack,
      bet: isPaid ? 0 : committed,
      cards: knownCards.length === 0 && hasCards && !isPaid ? [null, null] : knownCards,
      shownCards: previousSeat?.shownCards,
      dimmed: !hasCards,
      tag: previousSeat?.tag ?? (isPaid ? undefined : { folded: FOLDED, allin: ALL_IN }[status]),
    };
  };
  const { deadline, serverTime } = snapshot;
  return {
    handKey: snapshot.handId,
    seats: snapshot.seatsPublic.map(buildSeatView),
    buttonSeat: snapshot.buttonSeatId,
    actorSeat: snapshot.actorSeatId ?? undefined,
    // Only the remaining duration is taken from the server, because the device's clock may be skewed.
    clock:
      deadline === null
        ? undefined
        : {
            endsAt: Date.now() + deadline - serverTime,
            totalMs: room.settings.actionTimeoutMs,
            isTimeBank: snapshot.usingTimeBank,
          },
    board: snapshot.community,
    secondBoard: eventView?.secondBoard,
    isBombPot: eventView?.isBombPot,
    pot: snapshot.pot,
    pots: isPaid
      ? eventView?.pots?.filter((pot) => pot.winners)
      : snapshot.sidePots.map(({ amount }) => ({ amount })),
    highlight: eventView?.highlight,
    boardHighlights: eventView?.boardHighlights,
  };
}
