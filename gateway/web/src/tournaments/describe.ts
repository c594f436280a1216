// Texts that the lobby, the clock and the table share.
import { formatBlinds } from "../rooms/settings/summary";
import { isolateBidi } from "../ui/format";
import type { EntrantView, Level, View } from "../wire/tournament";
import { t } from "./shared.strings";

export const formatLevelBlinds = (level: Level): string =>
  level.ante ? t("blindsWithAnte", { blinds: formatBlinds(level), ante: level.ante }) : formatBlinds(level);

export const formatLevelName = ({ onBreak, level }: View): string =>
  onBreak ? t("break") : t("level", { level });

export function describeState({ state, onBreak, handForHand }: View): string {
  if (state === "running" && onBreak) return t("break");
  return state === "running" && handForHand ? t("handForHand") : t(`state.${state}`);
}

/** Describes the result of an entrant who is no longer playing. */
export function describeOutcome(view: View, me: EntrantView): { title: string; text?: string } {
  if (view.state === "cancelled") return { title: t("cancelledTitle") };
  if (me.removed) return { title: t("removedTitle") };
  if (me.place === null)
    return { title: t("eliminated"), text: t(me.canReenter ? "mayReenter" : "placePending") };
  return {
    title:
      me.place === 1 && !view.wasSplit
        ? t("won")
        : t("finished", { place: me.place, count: view.entrantCount }),
    text: me.prize ? t("prizeWon", { amount: me.prize }) : undefined,
  };
}

export const formatReentryLabel = ({ settings: { buyIn } }: View): string =>
  buyIn ? t("reenterFor", { amount: buyIn }) : t("reenter");

/** Names the winner of a finished tournament. `view.entrants` must start at the first rank. */
export const describeWinner = ({ wasSplit, entrants }: View): string =>
  wasSplit ? t("endedInSplit") : t("winner", { name: isolateBidi(entrants[0]?.displayName ?? "") });
