import { PlayerName } from "../../table/PlayerName";
import { formatChips, formatShortChips, formatSigned, getSignClass } from "../../ui/format";
import type { LedgerRow } from "../../wire/rooms";
import type { Room } from "../room";
import { t } from "./strings";

/** Exact below 10,000,000, so that three amounts fit in a phone's width, and abbreviated otherwise. */
const formatAmount = (amount: number) =>
  amount < 10_000_000 ? formatChips(amount) : formatShortChips(amount);

interface LedgerProps {
  rows: LedgerRow[];
  userId: string;
  ranked?: boolean;
  caption?: string;
}

/** The ledger of the game in progress. It changes only when a hand's result has been shown. */
export function LiveLedger({ room }: { room: Room }) {
  const { status, ledgerPredatesHand } = room.viewState.value;
  if (!status) return null;
  const caption = t(ledgerPredatesHand ? "beforeHand" : "afterHand", {
    handNumber: String(status.handNumber),
  });
  return (
    <Ledger rows={status.ledger} userId={room.userId} caption={status.handNumber > 0 ? caption : undefined} />
  );
}

export function Ledger({ rows, userId, ranked, caption }: LedgerProps) {
  const sumColumn = (column: "boughtIn" | "stack" | "net") => rows.reduce((sum, row) => sum + row[column], 0);
  return (
    <table class="data ledger" aria-label={t("ledger")}>
      {caption && <caption class="muted small">{caption}</caption>}
      <thead>
        <tr>
          <th scope="col">{t("player")}</th>
          {[t("boughtIn"), t("stack"), t("net")].map((title) => (
            <th key={title} scope="col" class="number">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.userId} class={row.userId === userId ? "mine" : undefined}>
            <th scope="row" class="grow clip">
              <div class="ledger-player">
                {ranked && <span class="place">{row.place}</span>}
                <PlayerName name={row.displayName} />
                {row.seatId === null && <span class="muted">{t("left")}</span>}
              </div>
            </th>
            <td class="number muted">{formatAmount(row.boughtIn)}</td>
            <td class="number">{formatAmount(row.stack)}</td>
            <td class={`number ${getSignClass(row.net)}`}>{formatSigned(row.net, formatAmount)}</td>
          </tr>
        ))}
      </tbody>
      <tfoot class="muted">
        <tr>
          <th scope="row">{t("total")}</th>
          <td class="number">{formatAmount(sumColumn("boughtIn"))}</td>
          <td class="number">{formatAmount(sumColumn("stack"))}</td>
          <td class="number">{formatSigned(sumColumn("net"), formatAmount)}</td>
        </tr>
      </tfoot>
    </table>
  );
}
