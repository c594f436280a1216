import type { AwardStep } from "./steps";

/** Builds the award of a heads-up pot; a null `winner` splits it. Contributions are equal, so there is no odd chip. */
export function buildHeadsUpAward(pot: number, winner: number | null): AwardStep {
  const seats = winner === null ? [0, 1] : [winner];
  const winners = seats.map((seat) => ({ seat, amount: pot / seats.length }));
  return { kind: "award", pots: [{ amount: pot, winners }] };
}
