// Converts the ledger's transfers from chips to money, in exact integer arithmetic.
import { locale } from "../../i18n/locale";
import type { Transfer } from "../../wire/rooms";

/** The value of one chip in cents, as a fraction. */
export interface ChipValue {
  numerator: bigint;
  denominator: bigint;
}

export type Payment = Transfer & { cents?: bigint };

/**
 * Parses a positive decimal with a point or a comma. Returns undefined for any other text, and for a number such as
 * "1,000", whose comma may be a thousands separator.
 */
export function parseChipValue(text: string): ChipValue | undefined {
  const normalized = text.normalize("NFKC").trim();
  const [, whole = "", fraction = ""] = /^(\d{0,9})(?:[.,。](\d{0,9}))?$/.exec(normalized) ?? [];
  const numerator = BigInt(whole + fraction) * 100n;
  if (numerator === 0n || /^[1-9]\d{0,2},\d{3}$/.test(normalized)) return undefined;
  return { numerator, denominator: 10n ** BigInt(fraction.length) };
}

/**
 * Adds `cents` to each transfer if `chipValue` is set. It rounds the running total instead of each payment. The server
 * lists each player's transfers consecutively, so every player's total is then within one cent of the exact value.
 */
export function computePayments(transfers: Transfer[], chipValue?: ChipValue): Payment[] {
  if (!chipValue) return transfers;
  const { numerator, denominator } = chipValue;
  const roundToCents = (chips: bigint) => (2n * chips * numerator + denominator) / (2n * denominator);
  let totalChips = 0n;
  return transfers.map((transfer) => {
    const previousCents = roundToCents(totalChips);
    totalChips += BigInt(transfer.amount);
    return { ...transfer, cents: roundToCents(totalChips) - previousCents };
  });
}

/** Returns what `userId` receives minus what it pays. The results of all players sum to zero. */
export const sumNetCents = (payments: Payment[], userId: string): bigint =>
  payments.reduce(
    (sum, { fromUserId, toUserId, cents = 0n }) =>
      sum + (toUserId === userId ? cents : 0n) - (fromUserId === userId ? cents : 0n),
    0n,
  );

export const formatCents = (cents: bigint, options?: Intl.NumberFormatOptions): string =>
  new Intl.NumberFormat(locale, { minimumFractionDigits: 2, ...options }).format(
    `${cents}e-2` as `${number}`,
  );
