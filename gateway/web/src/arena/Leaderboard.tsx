import { useState } from "preact/hooks";
import { MoreButton, Panel, SegmentedControl, StaleNotice } from "../dash/components";
import { formatPercent, formatWinRate } from "../dash/format";
import { usePoll } from "../dash/usePoll";
import { callApi } from "../shell/api";
import { formatChips } from "../ui/format";
import { Await, Empty } from "../ui/states";
import type { LeaderboardRow } from "../wire/arena";
import { formatBenchmark } from "./Benchmark";
import { formatRecord, OwnerLabel, PlayerAvatar, PlayerRow, TierBadge } from "./badges";
import { buildPlayerPath } from "./links";
import { SearchBox, SearchResults } from "./Search";
import { t } from "./strings";

const PERIODS = [
  ["all", t("leaderboard.allTime")],
  ["week", t("leaderboard.week")],
  ["today", t("leaderboard.today")],
] as const;

const SORT_METRICS = {
  score: { name: t("leaderboard.score"), formatValue: (row: LeaderboardRow) => formatChips(row.rankScore) },
  benchmark: {
    name: t("benchmark.title"),
    formatValue: (row: LeaderboardRow) => formatBenchmark(row.benchmark),
  },
  win_rate: {
    name: t("leaderboard.winRate"),
    formatValue: (row: LeaderboardRow) => formatPercent(row.winRate),
  },
  wins: { name: t("leaderboard.wins"), formatValue: (row: LeaderboardRow) => formatChips(row.wins) },
  excitement: {
    name: t("leaderboard.excitement"),
    formatValue: (row: LeaderboardRow) => formatChips(Math.round(row.excitementScore)),
  },
};
type SortMetric = keyof typeof SORT_METRICS;
type Period = (typeof PERIODS)[number][0];

const [INITIAL_ROW_COUNT, MAX_ROW_COUNT] = [15, 100];
const REFRESH_MS = 15_000;

export function Leaderboard() {
  const [period, setPeriod] = useState<Period>("all");
  const [selectedMetric, setSelectedMetric] = useState<SortMetric>();
  const [query, setQuery] = useState("");
  const metric = selectedMetric ?? (period === "all" ? "score" : "win_rate");

  return (
    <Panel
      title={t("leaderboard.title")}
      actions={
        <SegmentedControl
          label={t("leaderboard.period")}
          options={PERIODS}
          value={period}
          onChange={setPeriod}
        />
      }
    >
      <div class="board-filters">
        <SearchBox onSearch={setQuery} />
        <select
          class="input"
          aria-label={t("leaderboard.sort")}
          value={metric}
          onChange={(event) => setSelectedMetric(event.currentTarget.value as SortMetric)}
        >
          {Object.entries(SORT_METRICS).map(([value, { name }]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </div>
      {query ? (
        <SearchResults query={query}>
          {(player) => (
            <a key={player.urlId} class="line" href={buildPlayerPath(player.urlId)}>
              <PlayerRow player={player}>
                <OwnerLabel player={player} />
              </PlayerRow>
            </a>
          )}
        </SearchResults>
      ) : (
        <Ranking period={period} metric={metric} />
      )}
    </Panel>
  );
}

function Ranking({ period, metric }: { period: Period; metric: SortMetric }) {
  const [visibleCount, setVisibleCount] = useState(INITIAL_ROW_COUNT);
  const path = `/api/arena/leaderboard?period=${period}&sort=${metric}&limit=${MAX_ROW_COUNT}`;
  const leaderboard = usePoll(path, REFRESH_MS, () => callApi<LeaderboardRow[]>("GET", path));
  if (leaderboard.data?.length === 0)
    return <Empty title={t("leaderboard.empty")}>{t("leaderboard.emptyHint")}</Empty>;

  return (
    <Await value={leaderboard}>
      {(rows) => (
        <>
          <StaleNotice reason={leaderboard.staleReason} />
          {metric === "benchmark" && <p class="small muted">{t("benchmark.sortNote")}</p>}
          <table class="data ranking">
            <thead>
              <tr>
                <th>#</th>
                <th>{t("player")}</th>
                <th class="roomy-only">{t("tierLabel")}</th>
                <th class="number roomy-only">{t("record")}</th>
                <th class="number roomy-only">Elo</th>
                {metric !== "benchmark" && <th class="number roomy-only">{t("benchmark.title")}</th>}
                <th class="number">{SORT_METRICS[metric].name}</th>
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, visibleCount).map((row) => (
                <tr key={row.playerUrlId}>
                  <td class={row.rank <= 3 ? "place podium" : "place muted"}>{row.rank}</td>
                  <td class="grow">
                    <a class="who" href={buildPlayerPath(row.playerUrlId)}>
                      <PlayerAvatar player={row} />
                      <span class="line-main">
                        <bdi class="clip">{row.playerName}</bdi>
                        <span class="small muted clip">
                          <OwnerLabel player={row} />
                        </span>
                      </span>
                    </a>
                  </td>
                  <td class="roomy-only">
                    <TierBadge player={row} />
                  </td>
                  <td class="number roomy-only muted">{formatRecord(row)}</td>
                  <td class="number roomy-only muted">{row.elo}</td>
                  {metric !== "benchmark" && (
                    <td class="number roomy-only muted">{formatBenchmark(row.benchmark)}</td>
                  )}
                  <td class="number">
                    <b>{SORT_METRICS[metric].formatValue(row)}</b>
                    {metric === "benchmark" && row.benchmark && (
                      <p class="small muted">
                        {t("benchmark.lowerEnd", { rate: formatWinRate(row.benchmark.ci95[0]) })}
                      </p>
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          {rows.length > visibleCount && <MoreButton onClick={() => setVisibleCount(MAX_ROW_COUNT)} />}
        </>
      )}
    </Await>
  );
}
