import { useState } from "preact/hooks";
import { Chart } from "../dash/Chart";
import {
  MoreButton,
  PageHead,
  Panel,
  PendingPage,
  RelativeTime,
  StaleNotice,
  Stat,
  Stats,
} from "../dash/components";
import { formatPercent, formatRelativeTime } from "../dash/format";
import { usePoll } from "../dash/usePoll";
import { callApi } from "../shell/api";
import { user } from "../shell/session";
import { formatChips, formatSigned } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Empty } from "../ui/states";
import type { MatchList, PlayerPage, PublicVersion, RatingPoint } from "../wire/arena";
import { AGENT_REFRESH_MS } from "./agent";
import { BenchmarkPanel, formatBenchmark } from "./Benchmark";
import { Author, formatRecord, formatTier, OwnerLabel, PlayerAvatar } from "./badges";
import { ChallengeButton } from "./ChallengeButton";
import { ARENA_BACK_LINK, buildEditorPath, buildMatchPath } from "./links";
import { Matches } from "./Matches";
import { OwnerActions } from "./Settings";
import { t } from "./strings";

const INITIAL_VERSION_COUNT = 8;

export function PlayerProfile({ urlId }: { urlId: string }) {
  const path = `/api/arena/players/${urlId}`;
  const page = usePoll(`${user.value?.id}`, AGENT_REFRESH_MS, async () => {
    // An unrated match changes nothing in the profile, so the newest match is polled too.
    const [profile, { matches }] = await Promise.all([
      callApi<PlayerPage>("GET", path),
      callApi<MatchList>("GET", `${path}/matches?limit=1`),
    ]);
    return { ...profile, latestMatchId: matches[0]?.urlId };
  });
  if (!page.data) return <PendingPage title={t("player")} back={ARENA_BACK_LINK} value={page} />;
  const { player, standing, mine, ratingHistory, versions, latestMatchId } = page.data;
  const actions = mine ? (
    <>
      <a class="button primary" href={buildEditorPath(player.urlId)}>
        <Icon name="code" /> {t("profile.openEditor")}
      </a>
      <OwnerActions player={player} onChange={page.reload} />
    </>
  ) : (
    standing.rank !== null && <ChallengeButton opponent={player} />
  );

  return (
    <>
      <PageHead
        title={player.name}
        back={ARENA_BACK_LINK}
        avatar={<PlayerAvatar player={player} size={72} />}
        actions={actions}
      >
        <p>
          <OwnerLabel player={player} />{" "}
          {!player.isPublic && <span class="badge">{t("profile.private")}</span>}{" "}
          {!player.isActive && <span class="badge">{t("profile.inactive")}</span>}
        </p>
        {player.signature && (
          <p>
            <bdi>{player.signature}</bdi>
          </p>
        )}
      </PageHead>
      <StaleNotice reason={page.staleReason} />
      <div class="panel">
        <Stats>
          <Stat
            label={t("profile.rank")}
            note={
              standing.rank ? t("profile.rankTotal", { count: standing.totalPublic }) : t("profile.notRanked")
            }
          >
            {standing.rank ? `#${formatChips(standing.rank)}` : "–"}
          </Stat>
          <Stat
            label={t("tierLabel")}
            note={t("profile.score", { score: player.rankScore })}
            tone={`tier-${player.rankTier}`}
          >
            {formatTier(player)}
          </Stat>
          <Stat
            label="Elo"
            note={
              player.placementRemaining
                ? t("profile.placement", { count: player.placementRemaining })
                : undefined
            }
          >
            {player.elo}
          </Stat>
          <Stat
            label={t("record")}
            note={
              player.matchesPlayed
                ? t("profile.winPercent", { percent: formatPercent(player.winRate) })
                : t("profile.noRatedMatches")
            }
          >
            {formatRecord(player)}
          </Stat>
        </Stats>
      </div>
      <div class="split">
        <div class="stack">
          <Panel title={t("profile.rating")}>
            <RatingChart history={ratingHistory} />
          </Panel>
          <Panel title={t("matches.title")}>
            <Matches key={latestMatchId} path={`${path}/matches?`} player={player.urlId} />
          </Panel>
        </div>
        <div class="stack">
          <BenchmarkPanel player={player} />
          <Panel title={t("profile.versions")}>
            <Versions versions={versions} />
          </Panel>
        </div>
      </div>
    </>
  );
}

function RatingChart({ history }: { history: RatingPoint[] }) {
  const initialElo = history[0]?.eloBefore;
  if (initialElo === undefined)
    return <Empty title={t("profile.noHistory")}>{t("profile.noHistoryHint")}</Empty>;
  const formatCaption = (index: number) => {
    const point = history[index - 1];
    return point
      ? `Elo ${point.eloAfter} (${formatSigned(point.eloAfter - point.eloBefore)}), v${point.codeVersion}, ${formatRelativeTime(point.createdAt)}`
      : t("profile.initialElo", { elo: String(initialElo) });
  };
  const openMatch = (index: number) => {
    const point = history[index - 1];
    if (point && matchMedia("(hover: hover)").matches) location.assign(buildMatchPath(point.matchUrlId));
  };
  return (
    <Chart
      label={t("profile.chartLabel", {
        first: String(initialElo),
        last: String(history.at(-1)?.eloAfter),
        count: history.length,
      })}
      values={[initialElo, ...history.map((point) => point.eloAfter)]}
      baseline={initialElo}
      formatCaption={formatCaption}
      onSelect={openMatch}
    />
  );
}

function Versions({ versions }: { versions: PublicVersion[] }) {
  const [visibleCount, setVisibleCount] = useState(INITIAL_VERSION_COUNT);
  if (versions.length === 0) return <Empty title={t("noStrategy")}>{t("profile.noVersionsHint")}</Empty>;
  return (
    <div class="rows">
      {versions.slice(0, visibleCount).map((version, index) => (
        <div key={version.version} class="line">
          <span class="line-main">
            <span>
              <b>v{version.version}</b> {index === 0 && <span class="badge good">{t("profile.live")}</span>}{" "}
              {version.benchmark && (
                <span class="small muted" title={t("benchmark.winRate")}>
                  {formatBenchmark(version.benchmark)} bb/100
                </span>
              )}
            </span>
            <span class="small muted clip">
              <Author name={version.submittedBy} />
            </span>
          </span>
          <span class="line-end">
            {formatRecord(version)}
            <span class="small muted">
              <RelativeTime time={version.createdAt} />
            </span>
          </span>
        </div>
      ))}
      {versions.length > visibleCount && <MoreButton onClick={() => setVisibleCount(Infinity)} />}
    </div>
  );
}
