import type { TableView } from "../../table/view";
import type { ActionName, PrivateSnapshot } from "../../wire/rooms";

/** An action selected before the player's turn. It is valid only on `street`. */
export interface PreAction {
  /** "call" with a `callAmount` of 0 is a check. */
  kind: "checkFold" | "call";
  callAmount: number;
  street: string;
}

export const buildStreetKey = (table: TableView): string => `${table.handKey}/${table.board.length}`;

/**
 * Returns the amount that `seatId` must call, capped by its stack. Preflop, the bet to match is at least
 * `bigBlind`.
 */
export function computeCallAmount(table: TableView, seatId: number | undefined, bigBlind: number): number {
  const seat = table.seats.find(({ id }) => id === seatId);
  const highestBet = Math.max(
    table.board.length === 0 ? bigBlind : 0,
    ...table.seats.map(({ bet }) => bet ?? 0),
  );
  return Math.min(seat?.stack ?? 0, highestBet - (seat?.bet ?? 0));
}

/** A pre-action expires when the street changes. "call" also expires when `callAmount` changes. */
export function isPreActionValid(preAction: PreAction, table: TableView, callAmount: number): boolean {
  return (
    preAction.street === buildStreetKey(table) &&
    (preAction.kind === "checkFold" || preAction.callAmount === callAmount)
  );
}

/** Returns the action that `preAction` maps to on `turn`, or undefined if it is invalid for `turn.callAmount`. */
export function resolvePreAction(
  preAction: PreAction,
  table: TableView,
  turn: PrivateSnapshot,
): ActionName | undefined {
  if (!isPreActionValid(preAction, table, turn.callAmount)) return undefined;
  if (turn.callAmount === 0) return "check";
  return preAction.kind === "call" ? "call" : "fold";
}
