// The lists of a View, for the lobby, the clock and the table.
import type { ComponentChildren } from "preact";
import { locale } from "../i18n/locale";
import { formatBlinds, formatDuration } from "../rooms/settings/summary";
import { PlayerName } from "../table/PlayerName";
import { formatChips, formatShortChips } from "../ui/format";
import type { EntrantView, View } from "../wire/tournament";
import type { TournamentState } from "./api";
import { isOver } from "./blind-clock";
import { t } from "./shared.strings";
import "./lists.css";

const percentFormat = new Intl.NumberFormat(locale, { style: "percent", maximumFractionDigits: 2 });

interface StandingsProps {
  state: Pick<TournamentState, "tournament" | "me">;
  showsTables?: boolean;
  renderAction?: (entrant: EntrantView) => ComponentChildren;
}

function formatEntrantResult(view: View, entrant: EntrantView): string {
  if (entrant.removed) return t("removed");
  if (entrant.prize) return t("prizeAmount", { amount: entrant.prize });
  if (view.state === "finished") return "";
  return entrant.playing ? formatShortChips(entrant.stack) : t("out");
}

/** The entrants by rank. The user's own row is appended if it is beyond the fetched ones. */
export function Standings({ state: { tournament, me }, showsTables, renderAction }: StandingsProps) {
  const { entrants, state } = tournament;
  const isOwnRowMissing = me && !entrants.some(({ userId }) => userId === me.userId);
  const hasTableColumn = showsTables && tournament.tableCount > 1;
  const hasResultColumn = state !== "finished" || tournament.prizePool > 0;
  return (
    <table class="data tournament-list" aria-label={t("standings")}>
      <thead>
        <tr>
          <th scope="col" class="number">
            {t("rank")}
          </th>
          <th scope="col">{t("player")}</th>
          {hasTableColumn && (
            <th scope="col" class="number">
              {t("table")}
            </th>
          )}
          {hasResultColumn && (
            <th scope="col" class="number">
              {t(state === "finished" ? "prize" : "stack")}
            </th>
          )}
          {renderAction && <td />}
        </tr>
      </thead>
      <tbody>
        {(isOwnRowMissing ? [...entrants, me] : entrants).map((entrant) => (
          <tr
            key={entrant.userId}
            aria-current={entrant.userId === me?.userId || undefined}
            class={entrant.playing || isOver(tournament) ? undefined : "muted"}
          >
            <td class="number">{formatChips(entrant.place ?? entrant.rank)}</td>
            <th scope="row" class="grow">
              <div class="ledger-player">
                <PlayerName name={entrant.displayName} />
                {entrant.entryCount > 1 && (
                  <span class="badge" title={t("entryCount", { count: entrant.entryCount })}>
                    ×{entrant.entryCount}
                  </span>
                )}
                {entrant.muted && renderAction && <span class="badge">{t("muted")}</span>}
              </div>
            </th>
            {hasTableColumn && <td class="number muted">{entrant.tableNumber}</td>}
            {hasResultColumn && (
              <td class="number">
                {state === "finished" && entrant.prize
                  ? formatChips(entrant.prize)
                  : formatEntrantResult(tournament, entrant)}
              </td>
            )}
            {renderAction && <td class="action">{renderAction(entrant)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Payouts({ view }: { view: View }) {
  return (
    <table class="data tournament-list" aria-label={t("payouts")}>
      <thead>
        <tr>
          <th scope="col">{t("place")}</th>
          <th scope="col" class="number">
            {t("share")}
          </th>
          {view.prizePool > 0 && (
            <th scope="col" class="number">
              {t("prize")}
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {view.payouts.map(({ place, percent, amount }) => (
          <tr key={place}>
            <th scope="row">{formatChips(place)}</th>
            <td class="number muted">{percentFormat.format(percent / 100)}</td>
            {view.prizePool > 0 && <td class="number">{formatChips(amount)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The blind schedule, from the level at `startIndex` up to the one before `endIndex`. */
export function Levels({
  view,
  startIndex = 0,
  endIndex,
}: {
  view: View;
  startIndex?: number;
  endIndex?: number;
}) {
  const hasAntes = view.levels.some((level) => level.ante);
  const isCurrent = (levelNumber: number, isBreak: boolean) =>
    (view.startedAt !== undefined &&
      !isOver(view) &&
      levelNumber === view.level &&
      isBreak === view.onBreak) ||
    undefined;
  return (
    <table class="data tournament-list" aria-label={t("blinds")}>
      <thead>
        <tr>
          <th scope="col">{t("levelColumn")}</th>
          <th scope="col" class="number">
            {t("blinds")}
          </th>
          {hasAntes && (
            <th scope="col" class="number">
              {t("ante")}
            </th>
          )}
          <th scope="col" class="number">
            {t("duration")}
          </th>
        </tr>
      </thead>
      <tbody>
        {view.levels.slice(startIndex, endIndex).flatMap((level, index) => {
          const levelNumber = startIndex + index + 1;
          return [
            <tr key={levelNumber} aria-current={isCurrent(levelNumber, false)}>
              <th scope="row">{levelNumber}</th>
              <td class="number">{formatBlinds(level)}</td>
              {hasAntes && <td class="number">{level.ante ? formatShortChips(level.ante) : "–"}</td>}
              <td class="number">{formatDuration(level.durationMs ?? 0)}</td>
            </tr>,
            level.breakMs ? (
              <tr key={-levelNumber} class="muted" aria-current={isCurrent(levelNumber, true)}>
                <th scope="row" colSpan={hasAntes ? 3 : 2}>
                  {t("break")}
                </th>
                <td class="number">{formatDuration(level.breakMs)}</td>
              </tr>
            ) : null,
          ];
        })}
      </tbody>
    </table>
  );
}
