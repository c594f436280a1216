import type { BuyInRange } from "../../wire/rooms";
import { createDialogOpener } from "../dialogs/open";
import type { Room } from "../room";

/** Opens the sheet for the purchase that `getBuyInOffer` returns. */
export const openBuyInSheet = createDialogOpener("buyIn");

export interface BuyInOffer extends BuyInRange {
  /** "buyIn" changes the first stack, before the match. */
  kind: "buyIn" | "rebuy" | "topUp";
}

/** Returns the purchase that the server would accept from the player now, if any. */
export function getBuyInOffer(room: Room): BuyInOffer | undefined {
  const { settings, ownerId, matchId } = room.snapshot.value;
  const { minBuyIn: min, maxBuyIn: max, startStack } = settings;
  const { status, table } = room.viewState.value;
  const ownSeat = room.ownSeat.value;
  const ledgerRow = room.ownLedgerRow.value;
  if (!ownSeat) return undefined;
  if (!matchId) {
    // The host has approved a specific amount, so only the owner may change it.
    const isFixed = min === max || (settings.joinApproval && ownerId !== room.userId);
    return isFixed ? undefined : { kind: "buyIn", min, max, default: ownSeat.buyIn ?? startStack };
  }
  if (ledgerRow?.canRebuy)
    return { kind: "rebuy", min, max, default: Math.min(Math.max(startStack, min), max) };
  if (!ledgerRow || !settings.rebuys || !status || status.state === "ended" || status.ending)
    return undefined;

  const dealtSeat = table?.pot ? table.seats.find((seat) => seat.id === ownSeat.seatId) : undefined;
  const isDealtIn = room.viewState.value.userIds[ownSeat.seatId] === room.userId;
  const pendingAmount = (status.changes ?? [])
    .filter((change) => change.pending && change.userId === room.userId)
    .reduce((sum, change) => sum + (change.amount ?? 0), 0);
  const maxTopUp = max - pendingAmount - (dealtSeat && isDealtIn ? dealtSeat.stack : ledgerRow.stack);
  return maxTopUp > 0 ? { kind: "topUp", min: 1, max: maxTopUp, default: maxTopUp } : undefined;
}
