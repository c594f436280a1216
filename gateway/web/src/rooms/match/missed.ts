import { formatList } from "../../ui/format";
import type { Missed } from "../../wire/rooms";
import { t } from "./strings";

type MissedCounts = Pick<Missed, "handCount" | "foldCount" | "checkCount" | "stackChange" | "wasSatOut">;

/** Describes a `game.missed` message to the returning player. */
export function describeMissed(missed: MissedCounts): string {
  const { handCount, foldCount, checkCount, stackChange, wasSatOut } = missed;
  const actions = [
    ...(checkCount > 0 ? [t("missed.checks", { count: checkCount })] : []),
    ...(foldCount > 0 ? [t("missed.folds", { count: foldCount })] : []),
  ];
  const sentences = [
    handCount > 0 && t("missed.hands", { count: handCount }),
    actions.length > 0 && t("missed.actions", { actions: formatList(actions) }),
    wasSatOut && t("missed.satOut"),
    stackChange === 0
      ? t("missed.unchanged")
      : t(stackChange > 0 ? "missed.up" : "missed.down", { amount: Math.abs(stackChange) }),
  ];
  return sentences.filter(Boolean).join(" ");
}
