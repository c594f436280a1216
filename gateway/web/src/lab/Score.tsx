import { ConfidenceInterval } from "../dash/ConfidenceInterval";
import { formatWinRate } from "../dash/format";
import { renderBdi } from "../i18n/tags";
import { formatSigned, getSignClass } from "../ui/format";
import type { MatchReport } from "../wire/lab";
import { t } from "./strings";

export function formatMatchState({ ending, state }: MatchReport): string {
  if (ending) return t(`ending.${ending}`);
  return state === "waiting" ? t("match.waiting") : t("match.running");
}

/** A match's current result and its statistical significance. */
export function Score({ match }: { match: MatchReport }) {
  const { ci95, bots, net, bbPer100, timeouts, allInAdjusted } = match;
  const leaderSeat = net[1] > 0 ? 1 : 0;
  return (
    <>
      <div class="stack tight">
        <p class="row spread small muted">
          <span role="status">{formatMatchState(match)}</span>
          <span>{t("score.progress", { played: match.handsPlayed, count: match.hands })}</span>
        </p>
        <div class="progress">
          <span style={{ width: `${(100 * match.handsPlayed) / match.hands}%` }} />
        </div>
      </div>
      <table class="data">
        <thead>
          <tr>
            <th>{t("bot")}</th>
            <th class="number">{t("score.chips")}</th>
            <th class="number">bb/100</th>
          </tr>
        </thead>
        <tbody>
          {([0, 1] as const).map((seat) => (
            <tr key={seat}>
              <td class="grow clip">
                <bdi>{bots[seat].name}</bdi>
                {timeouts[seat] > 0 && (
                  <p class="small bad">{t("score.timeouts", { count: timeouts[seat] })}</p>
                )}
              </td>
              <td class={`number ${getSignClass(net[seat])}`}>{formatSigned(net[seat])}</td>
              <td class="number">{formatWinRate(bbPer100[seat])}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {ci95 && (
        <div class="stack tight">
          <p class="wrap small">
            {t.rich(match.verdicts[leaderSeat] === "better" ? "score.significant" : "score.inconclusive", {
              name: bots[leaderSeat].name,
              bdi: renderBdi,
            })}
          </p>
          <ConfidenceInterval
            value={bbPer100[leaderSeat]}
            bounds={leaderSeat === 0 ? ci95 : [-ci95[1], -ci95[0]]}
          />
        </div>
      )}
      {allInAdjusted && allInAdjusted.bbPer100[0] !== bbPer100[0] && (
        <p class="wrap small muted">
          {t.rich("score.allInAdjusted", {
            name: bots[leaderSeat].name,
            rate: formatWinRate(allInAdjusted.bbPer100[leaderSeat]),
            bdi: renderBdi,
          })}
        </p>
      )}
    </>
  );
}
