// The ledger as sentences, as text for the clipboard and as CSV.
import { formatChips, formatSigned, isolateBidi } from "../../ui/format";
import type { LedgerChange, Status } from "../../wire/rooms";
import { formatBlinds, formatDuration } from "../settings/summary";
import { type Cell, encodeCsv } from "./csv";
import { t } from "./ledger.strings";
import { type ChipValue, computePayments, formatCents, type Payment, sumNetCents } from "./payments";

type LedgerStatus = Pick<Status, "ledger" | "transfers">;

const getName = ({ ledger }: LedgerStatus, userId?: string) =>
  ledger.find((row) => row.userId === userId)?.displayName ?? "";

/** Returns the payments that settle the ledger, without those that round to zero. */
export const listPayments = (status: LedgerStatus, chipValue?: ChipValue): Payment[] =>
  computePayments(status.transfers, chipValue).filter((payment) => payment.cents !== 0n);

export const formatPayment = (status: LedgerStatus, { fromUserId, toUserId, amount, cents }: Payment) =>
  t("payment", {
    from: isolateBidi(getName(status, fromUserId)),
    to: isolateBidi(getName(status, toUserId)),
    amount: cents === undefined ? formatChips(amount) : formatCents(cents),
  });

export function formatChange(status: LedgerStatus, change: LedgerChange): string {
  const { kind, userId, amount = 0, smallBlind = 0, bigBlind = 0, actionTimeoutMs = 0 } = change;
  return t(`change.${kind}`, {
    name: isolateBidi(getName(status, userId)),
    amount: formatSigned(amount),
    blinds: formatBlinds({ smallBlind, bigBlind }),
    duration: formatDuration(actionTimeoutMs),
  });
}

export function formatLedgerText(status: LedgerStatus, roomCode: string, chipValue?: ChipValue): string {
  const payments = listPayments(status, chipValue);
  const results = status.ledger.map(({ userId, displayName, net }) => {
    const result = `${isolateBidi(displayName)}: ${formatSigned(net)}`;
    if (!chipValue) return result;
    return `${result} (${formatCents(sumNetCents(payments, userId), { signDisplay: "exceptZero" })})`;
  });
  const paymentLines = payments.map((payment) => formatPayment(status, payment));
  return [t("title", { roomCode }), ...results, "", ...paymentLines].join("\n").trim();
}

/** Returns two tables, separated by an empty row: the players and the payments. */
export function formatLedgerCsv(status: LedgerStatus, chipValue?: ChipValue): string {
  const payments = listPayments(status, chipValue);
  const includeIfValued = (cell: Cell) => (chipValue ? [cell] : []);
  return encodeCsv([
    [t("player"), t("boughtIn"), t("stack"), t("net"), t("corrections"), ...includeIfValued(t("value"))],
    ...status.ledger.map(({ userId, displayName, boughtIn, stack, net, adjustment = 0 }) => [
      displayName,
      boughtIn,
      stack,
      net,
      adjustment,
      ...includeIfValued(sumNetCents(payments, userId)),
    ]),
    [],
    [t("payer"), t("payee"), t("chips"), ...includeIfValued(t("value"))],
    ...payments.map(({ fromUserId, toUserId, amount, cents }) => [
      getName(status, fromUserId),
      getName(status, toUserId),
      amount,
      ...includeIfValued(cents),
    ]),
  ]);
}
