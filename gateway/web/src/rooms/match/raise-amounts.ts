// Computes the amounts offered by the raise controls, within the server's raise bounds.
import type { PrivateSnapshot, RaiseBounds } from "../../wire/rooms";
import { t } from "./strings";

const SLIDER_STEP_COUNT = 60;

export interface Preset {
  label: string;
  key: string;
  amount: number;
}

function findActorSeat(turn: PrivateSnapshot) {
  return turn.seatsPublic.find((seat) => seat.seatId === turn.actorSeatId) ?? { stack: 0, committed: 0 };
}

export const computeAllInTotal = (turn: PrivateSnapshot): number =>
  findActorSeat(turn).stack + findActorSeat(turn).committed;

export const isCallAllIn = (turn: PrivateSnapshot): boolean => turn.callAmount >= findActorSeat(turn).stack;

/**
 * Returns the legal raise totals, or undefined if there are none. A stack below the minimum raise may still go
 * all-in.
 */
export function computeRaiseRange(turn: PrivateSnapshot): RaiseBounds | undefined {
  if (turn.raiseBounds) return turn.raiseBounds;
  const allInTotal = computeAllInTotal(turn);
  return turn.legalActions.includes("allin") && !isCallAllIn(turn)
    ? { min: allInTotal, max: allInTotal }
    : undefined;
}

export function buildPresets(turn: PrivateSnapshot, { min, max }: RaiseBounds): Preset[] {
  // A pot-sized raise is the current bet plus the pot after calling.
  const computePotRaise = (fraction: number) =>
    Math.max(min, Math.min(max, turn.currentBet + Math.round(fraction * (turn.pot + turn.callAmount))));
  return [
    { label: t("preset.min"), key: "m", amount: min },
    { label: t("preset.halfPot"), key: "h", amount: computePotRaise(0.5) },
    { label: t("preset.pot"), key: "p", amount: computePotRaise(1) },
    { label: t("preset.allIn"), key: "a", amount: max },
  ];
}

/** Returns the slider's values: rounded amounts on a logarithmic scale from `min` to `max`. */
export function buildSliderValues({ min, max }: RaiseBounds, unit: number): number[] {
  const candidates = Array.from({ length: SLIDER_STEP_COUNT }, (_, index) => {
    const amount = min * (max / min) ** (index / SLIDER_STEP_COUNT);
    const roundingUnit = Math.max(unit, 10 ** (Math.floor(Math.log10(amount)) - 1));
    return Math.round(amount / roundingUnit) * roundingUnit;
  });
  return [...new Set([min, ...candidates.filter((amount) => amount > min && amount < max), max])];
}
