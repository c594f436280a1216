import { locale } from "../../i18n/locale";
import { formatShortChips } from "../../ui/format";
import type { Settings } from "../../wire/rooms";
import { t } from "./summary.strings";

const HOUSE_RULES = ["ante", "straddle", "runItTwice", "bombPotEvery", "timeBankMs", "rabbitHunt"] as const;

export const formatDuration = (durationMs: number) =>
  durationMs >= 120_000 && durationMs % 60_000 === 0
    ? t("minutes", { count: durationMs / 60_000 })
    : t("seconds", { count: durationMs / 1000 });

export const formatBlinds = (blinds: { smallBlind: number; bigBlind: number }, format = formatShortChips) =>
  `${format(blinds.smallBlind)}/${format(blinds.bigBlind)}`;

/** Formats a room's settings as one line, which wraps only between its items. */
export function formatSettings(settings: Settings): string {
  const { minBuyIn, maxBuyIn, actionTimeoutMs, rebuys, blindLevelMs } = settings;
  const ruleCount = HOUSE_RULES.filter((rule) => settings[rule]).length;
  const items = [
    minBuyIn === maxBuyIn
      ? t("stack", { amount: formatShortChips(minBuyIn), count: minBuyIn })
      : t("buyInRange", { min: formatShortChips(minBuyIn), max: formatShortChips(maxBuyIn) }),
    t("blinds", { blinds: formatBlinds(settings) }),
    t("actionTimeout", { duration: formatDuration(actionTimeoutMs) }),
    rebuys && t("rebuys"),
    blindLevelMs > 0 && t("blindLevel", { duration: formatDuration(blindLevelMs) }),
    ruleCount > 0 && t("houseRules", { count: ruleCount }),
  ];
  return items
    .flatMap((item) => (item ? item.replaceAll(" ", "\u00a0") : []))
    .join(locale.startsWith("zh") ? "，" : ", ");
}
