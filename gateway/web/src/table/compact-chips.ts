import { language } from "../i18n/locale";
import { formatCompactChips } from "../ui/format";

const RUSSIAN_SUFFIXES: Record<string, string> = { "тыс.": "K", млн: "M", млрд: "B", трлн: "T" };

/** Formats the amount of a bet or pot label. Russian uses Latin suffixes, because "28,8 тыс." overlaps the seat. */
export function formatLabelChips(amount: number): string {
  const text = formatCompactChips(amount);
  return language === "ru"
    ? text.replace(/\s(\D+)$/, (match, suffix) => RUSSIAN_SUFFIXES[suffix] ?? match)
    : text;
}
