import { language, locale } from "../i18n/locale";

const exactFormat = new Intl.NumberFormat(locale);
const compactFormat = new Intl.NumberFormat(locale, { notation: "compact", maximumSignificantDigits: 3 });

/** Formats 1234567 as "1,234,567". */
export const formatChips = (amount: number): string => exactFormat.format(amount);

/** Exact below 100,000 and abbreviated ("1.23M") otherwise, to fit a seat's name plate. */
export const formatShortChips = (amount: number): string =>
  (Math.abs(amount) < 100_000 ? exactFormat : compactFormat).format(amount);

/** Exact below 10,000 and abbreviated ("28.8K") otherwise, to fit the bet and pot labels. */
export const formatCompactChips = (amount: number): string =>
  (amount < 10_000 ? exactFormat : compactFormat).format(amount);

/** Formats `amount` with its sign: "+120", "−40" or "0". */
export function formatSigned(amount: number, format = formatChips): string {
  if (amount === 0) return "0";
  return (amount > 0 ? "+" : "−") + format(Math.abs(amount));
}

/** Returns the CSS colour class for the sign of `amount`. */
export function getSignClass(amount: number): string {
  if (amount === 0) return "muted";
  return amount > 0 ? "good" : "bad";
}

// British English has no comma before "and".
const listFormat = new Intl.ListFormat(language === "en" ? "en-GB" : locale);

/** Formats `items` as "Ana, Bo and Cy". */
export const formatList = (items: string[]): string => listFormat.format(items);

/** Wraps a right-to-left `name` in Unicode isolates, so that it does not reorder the surrounding text. */
export const isolateBidi = (name: string): string =>
  /[\u0590-\u08ff\u200f\u202a-\u202e\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

/** Formats `durationMs`, rounded up to a second, as "9:05" or "1:09:05". */
export function formatCountdown(durationMs: number): string {
  const seconds = Math.ceil(durationMs / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padNumber = (value: number) => String(value).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${padNumber(minutes)}` : minutes}:${padNumber(seconds % 60)}`;
}
