import { locale } from "../../i18n/locale";
import { formatCents } from "./payments";

/** A string is text, a number is chips and a bigint is cents. */
export type Cell = string | number | bigint | undefined;

/** Excel splits a CSV file at the system's list separator, which is a semicolon where decimals have a comma. */
const SEPARATOR = (0.5).toLocaleString(locale).includes(",") ? ";" : ",";

/** Text that a spreadsheet may read as a formula, a number, a boolean or a date such as "May 2". */
const CONVERTIBLE_TEXT =
  /^\P{L}|^(true|false|истина|ложь)$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)\p{L}*\P{L}*\d/iu;
/** The position of a formula that would start a cell if the file were split at another separator. */
const EMBEDDED_FORMULA = /([,;\t\r\n][\s"]*)(?=[=+\-@＝＋－＠])/g;

function encodeCell(cell: Cell): string {
  if (typeof cell === "bigint") return formatCents(cell, { useGrouping: false });
  if (typeof cell !== "string") return String(cell ?? "");
  const text = (CONVERTIBLE_TEXT.test(cell) ? `'${cell}` : cell).replace(EMBEDDED_FORMULA, "$1'");
  return `"${text.replaceAll('"', '""')}"`;
}

/** Encodes `rows` with RFC 4180 quoting. Without the byte order mark, Excel would not decode the file as UTF-8. */
export const encodeCsv = (rows: Cell[][]): string =>
  `\ufeff${rows.map((row) => `${row.map(encodeCell).join(SEPARATOR)}\r\n`).join("")}`;
