import { locale } from "../i18n/locale";
import { formatChips, formatCountdown, formatShortChips } from "../ui/format";
import type { View } from "../wire/tournament";
import { type BlindClock, isOver } from "./blind-clock";
import { t } from "./statistics.strings";

interface Statistic {
  label: string;
  value: string;
  note?: string;
}

/** Lists the figures about the field that apply in the state of `view`. */
export function listStatistics(view: View, { level, nextBreakInMs }: BlindClock): Statistic[] {
  const isInPlay = view.state !== "registering" && !isOver(view);
  const reentryCount = view.entryCount - view.entrantCount;
  const statistics = [
    {
      label: t(isInPlay ? "playersLeft" : "entrants"),
      value: (isInPlay ? `${formatChips(view.playersLeft)} / ` : "") + formatChips(view.entrantCount),
      note: reentryCount > 0 ? t("reentryCount", { count: reentryCount }) : undefined,
    },
    view.state === "registering" && {
      label: t("startStack"),
      value: formatShortChips(view.settings.startStack ?? 0),
    },
    isInPlay && {
      label: t("averageStack"),
      value: formatShortChips(view.averageStack),
      note: t("bigBlindCount", { count: Math.round(view.averageStack / level.bigBlind) }),
    },
    isInPlay &&
      nextBreakInMs !== undefined && { label: t("nextBreak"), value: formatCountdown(nextBreakInMs) },
    view.prizePool > 0 &&
      view.state !== "cancelled" && {
        label: t("prizePool"),
        value: formatChips(view.prizePool),
        note: t("paidPlaces", { count: view.paidPlaces }),
      },
    view.startedAt !== undefined &&
      view.endedAt !== undefined && {
        label: t("duration"),
        value: formatCountdown(view.endedAt - view.startedAt),
        note: new Date(view.startedAt).toLocaleDateString(locale, { dateStyle: "medium" }),
      },
  ];
  return statistics.filter((statistic) => statistic !== false);
}
