import type { ComponentChildren } from "preact";
import type { AutoReason, Result } from "../wire/arena-match";
import { t } from "./strings";

/** Formats the reason why the engine chose or changed a strategy's action. */
export const formatAutoReason = (reason: AutoReason): string => t(`autoReason.${reason}`);

export const formatStructure = (id: string): string => t.find(`structure.${id}`) ?? id;

export function formatOutcome(seat: number, winnerSeat: number | null): [word: string, tone: string] {
  if (winnerSeat === null) return [t("outcome.drew"), "muted"];
  return winnerSeat === seat ? [t("outcome.won"), "good"] : [t("outcome.lost"), "bad"];
}

/** Formats `result` for `seat`, with the outcome in its colour: "Won by knockout in 12 hands". */
export function formatResult(
  { resultReason, handsPlayed, winnerSeat }: Result,
  seat: number,
): ComponentChildren {
  const [outcome, tone] = formatOutcome(seat, winnerSeat);
  return t.rich(`result.${resultReason}`, {
    outcome,
    count: handsPlayed,
    b: (children) => <b class={tone}>{children}</b>,
  });
}
