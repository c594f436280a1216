import { locale } from "../i18n/locale";

const percentFormat = new Intl.NumberFormat(locale, { style: "percent", maximumFractionDigits: 1 });
const PRECISION = 0.001;

/** Formats `equity`, from 0 to 1, as a percentage. Only exactly 0 and 1 are displayed as "0%" and "100%". */
export function formatEquity(equity: number): string {
  if (equity > 0 && equity < PRECISION) return `<${percentFormat.format(PRECISION)}`;
  if (equity < 1 && equity > 1 - PRECISION) return `>${percentFormat.format(1 - PRECISION)}`;
  return percentFormat.format(equity);
}
