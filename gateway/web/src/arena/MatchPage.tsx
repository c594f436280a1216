import { PageHead, PendingPage, RelativeTime, Versus } from "../dash/components";
import { formatVersus } from "../dash/format";
import { renderKbd } from "../i18n/tags";
import { callApi } from "../shell/api";
import { user } from "../shell/session";
import { CopyButton } from "../ui/CopyButton";
import { formatSigned, getSignClass } from "../ui/format";
import { useLoad } from "../ui/useLoad";
import type { StoredMatch } from "../wire/arena";
import { PlayerAvatar } from "./badges";
import { formatResult, formatStructure } from "./format";
import { ARENA_BACK_LINK, buildPlayerPath } from "./links";
import { MatchReplay, PrintedLines } from "./MatchReplay";
import { t } from "./strings";

export function MatchPage({ urlId }: { urlId: string }) {
  const path = `/api/matches/${urlId}/agent.json`;
  // A private player's printed lines are sent only to its owner, so the response depends on the user.
  const storedMatch = useLoad(`${path} ${user.value?.id}`, () =>
    callApi<StoredMatch>("GET", `${path}?view=raw`),
  );
  if (!storedMatch.data)
    return <PendingPage title={t("match.title")} back={ARENA_BACK_LINK} value={storedMatch} />;
  const { match, replay } = storedMatch.data;
  const names: [string, string] = [match.challenger.name, match.defender.name];
  return (
    <>
      <PageHead title={formatVersus(names)} heading={<Versus names={names} />} back={ARENA_BACK_LINK}>
        <p class="small">
          {formatStructure(match.structureId)} · {match.rated ? t("rated") : t("unrated")} ·{" "}
          {t("excitementScore", { score: match.excitementScore })} · <RelativeTime time={match.createdAt} />
        </p>
      </PageHead>
      {replay && <MatchReplay replay={replay} names={names} />}
      <div class="columns">
        <ParticipantPanel storedMatch={storedMatch.data} seat={0} />
        <ParticipantPanel storedMatch={storedMatch.data} seat={1} />
      </div>
      <div class="row spread">
        <p class="small muted roomy-only">{t.rich("match.shortcuts", { kbd: renderKbd })}</p>
        <div class="row">
          <CopyButton text={location.href} label={t("match.copyLink")} />
          <a class="button" href={path}>
            {t("match.json")}
          </a>
        </div>
      </div>
    </>
  );
}

function ParticipantPanel({
  storedMatch: { match, result, replay },
  seat,
}: {
  storedMatch: StoredMatch;
  seat: 0 | 1;
}) {
  const participant = seat === 0 ? match.challenger : match.defender;
  const role = seat === 0 ? t("match.challenger") : t("match.defender");
  const eloChange = participant.eloAfter - participant.eloBefore;
  return (
    <section class="panel stack tight" aria-label={role}>
      <a class="line" href={buildPlayerPath(participant.urlId)}>
        <PlayerAvatar player={participant} size={44} />
        <span class="line-main">
          <bdi class="clip">{participant.name}</bdi>
          <span class="small muted">
            {role}, v{participant.codeVersion}
          </span>
        </span>
        <span class="line-end">
          <b>{participant.eloAfter}</b>
          <span class={`small ${getSignClass(eloChange)}`}>
            {match.rated ? `${formatSigned(eloChange)} Elo` : t("unrated")}
          </span>
        </span>
      </a>
      <p>
        {formatResult(result, seat)} · {t("match.finalStack", { count: result.finalStacks[seat] })}
      </p>
      <p class="small muted">
        {t("match.decisions", { count: result.decisions[seat], autoCount: result.autoActions[seat] })}
      </p>
      <PrintedLines lines={replay?.logs[seat] ?? []} />
    </section>
  );
}
