import { language, locale } from "../i18n/locale";
import { formatSigned } from "../ui/format";
import { t } from "./strings";

// The narrow style in Russian is "-5 мин".
const relativeTimeFormat = new Intl.RelativeTimeFormat(locale, {
  style: language === "ru" ? "short" : "narrow",
});
const percentFormat = new Intl.NumberFormat(locale, { style: "percent" });
const oneDecimalFormat = new Intl.NumberFormat(locale, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});
const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Formats `time` relative to now: "5m ago". */
export function formatRelativeTime(time: string | number): string {
  const seconds = (Date.now() - new Date(time).getTime()) / 1000;
  const unit = UNITS.find(([, unitSeconds]) => seconds >= unitSeconds);
  return unit ? relativeTimeFormat.format(-Math.floor(seconds / unit[1]), unit[0]) : t("justNow");
}

/** Formats a win rate in big blinds per 100 hands: "+12.5". */
export const formatWinRate = (bbPer100: number): string => formatSigned(bbPer100, oneDecimalFormat.format);

export const formatPercent = (fraction: number): string => percentFormat.format(fraction);

export const formatOneDecimal = (value: number): string => oneDecimalFormat.format(value);

export const formatHandCount = (count: number): string => t("handCount", { count });

export const formatHandNumber = (number: number): string => t("handNumber", { number });

export const formatVersus = (names: [string, string]): string => names.join(` ${t("versus")} `);
