import { formatHandName } from "../i18n/hand-names";
import type { TableView } from "../table/view";
import type { AwardStep } from "./steps";

export interface Winner {
  seat: number;
  /** The total over all pots. It is 0 if the only bet was a big blind, which is returned uncalled. */
  amount: number;
  /** Set if the hand is run twice. */
  boardIndex?: number;
  handName?: string;
  bestFive?: string[];
}

/**
 * Returns the showdown hand of `seatId` on the board of `award`, or undefined if it was not shown. `cards` is
 * `bestFive` if that is known, and otherwise the hole cards and the board.
 */
export function findShownHand(view: TableView, award: AwardStep, seatId: number) {
  const shown = award.shown?.find((hand) => hand.seat === seatId);
  if (!shown) return undefined;
  const holeCards =
    view.seats.find((seat) => seat.id === seatId)?.cards?.filter((card) => card !== null) ?? [];
  const board = (award.boardIndex ? view.secondBoard : view.board) ?? [];
  return { bestFive: shown.bestFive, cards: shown.bestFive ?? [...holeCards, ...board] };
}

/** Returns each seat that wins in `award` once, the main pot's winners first. */
export function listWinners(view: TableView, award: AwardStep): Winner[] {
  const totals = new Map<number, number>();
  for (const { seat, amount } of award.pots.flatMap((pot) => pot.winners)) {
    totals.set(seat, (totals.get(seat) ?? 0) + amount);
  }
  return [...totals].map(([seat, amount]) => {
    const hand = findShownHand(view, award, seat);
    const handName = hand && formatHandName(hand.cards);
    return { seat, amount, boardIndex: award.boardIndex, handName, bestFive: hand?.bestFive };
  });
}
