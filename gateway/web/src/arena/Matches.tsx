import { RelativeTime } from "../dash/components";
import { formatHandCount } from "../dash/format";
import { PagedList } from "../dash/PagedList";
import { renderBdi } from "../i18n/tags";
import { callApi } from "../shell/api";
import { formatSigned, getSignClass } from "../ui/format";
import { Empty } from "../ui/states";
import type { Match, MatchList } from "../wire/arena";
import { PlayerAvatar } from "./badges";
import { formatOutcome, formatStructure } from "./format";
import { buildMatchPath } from "./links";
import { t } from "./strings";

/**
 * Lists the matches at `path`, which must end in "?" or "&". If `player` is set, each row shows that player's
 * result.
 */
export function Matches({ path, player }: { path: string; player?: string }) {
  const loadPage = async (offset: string) => {
    const { matches, hasMore } = await callApi<MatchList>("GET", `${path}offset=${Number(offset)}`);
    return { items: matches, next: hasMore ? String(Number(offset) + matches.length) : null };
  };
  return (
    <PagedList
      resetKey={path}
      loadPage={loadPage}
      empty={<Empty title={t("matches.empty")}>{t("matches.emptyHint")}</Empty>}
    >
      {(match: Match) => (
        <a key={match.urlId} class="line" href={buildMatchPath(match.urlId)}>
          {player ? (
            <PlayerMatchRow match={match} seat={match.challenger.urlId === player ? 0 : 1} />
          ) : (
            <MatchRow match={match} />
          )}
        </a>
      )}
    </PagedList>
  );
}

function MatchRow({ match }: { match: Match }) {
  const [first, second] =
    match.winnerSeat === 1 ? [match.defender, match.challenger] : [match.challenger, match.defender];
  return (
    <>
      <PlayerAvatar player={first} />
      <span class="line-main">
        <bdi class="clip">{first.name}</bdi>
        <span class="small muted clip">
          {t.rich(match.winnerSeat === null ? "matches.drewWith" : "matches.beat", {
            name: second.name,
            bdi: renderBdi,
          })}
        </span>
      </span>
      <span class="line-end small muted roomy-only">
        <span>
          {formatStructure(match.structureId)}, {formatHandCount(match.handsPlayed)}
        </span>
        <span>{t("excitementScore", { score: match.excitementScore })}</span>
      </span>
      <span class="line-end small muted age">
        <RelativeTime time={match.createdAt} />
      </span>
    </>
  );
}

function PlayerMatchRow({ match, seat }: { match: Match; seat: 0 | 1 }) {
  const [player, opponent] =
    seat === 0 ? [match.challenger, match.defender] : [match.defender, match.challenger];
  const [outcomeLabel, tone] = formatOutcome(seat, match.winnerSeat);
  const eloChange = player.eloAfter - player.eloBefore;
  return (
    <>
      <span class={`badge outcome ${tone}`}>{outcomeLabel}</span>
      <span class="line-main">
        <bdi class="clip">{opponent.name}</bdi>
        <span class="small muted clip">
          v{player.codeVersion} · {formatStructure(match.structureId)} · {formatHandCount(match.handsPlayed)}
        </span>
      </span>
      <span class="line-end">
        {match.rated ? (
          <b class={getSignClass(eloChange)}>{formatSigned(eloChange)}</b>
        ) : (
          <span class="small muted">{t("unrated")}</span>
        )}
        <span class="small muted">
          <RelativeTime time={match.createdAt} />
        </span>
      </span>
    </>
  );
}
