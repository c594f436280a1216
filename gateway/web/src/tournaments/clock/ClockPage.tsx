import { useEffect } from "preact/hooks";
import { PendingPage } from "../../dash/components";
import { usePoll } from "../../dash/usePoll";
import { QrCode } from "../../rooms/dialogs/SharedLink";
import { formatBlinds } from "../../rooms/settings/summary";
import { useWakeLock } from "../../rooms/useWakeLock";
import { Shell } from "../../shell/Shell";
import { joinClasses } from "../../ui/classes";
import { formatCountdown } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { fetchTournament, type TournamentState } from "../api";
import { isOver, useBlindClock } from "../blind-clock";
import { describeState, describeWinner, formatLevelBlinds, formatLevelName } from "../describe";
import { JoinCaption } from "../Invite";
import { buildLobbyPath, buildSharedUrl } from "../links";
import { Payouts, Standings } from "../lists";
import { listStatistics } from "../statistics";
import { t } from "./strings";
import "./clock.css";

const POLL_INTERVAL_MS = 1000;
/** A television cannot scroll, so each list has at most this many rows. */
const MAX_ROWS = 9;
/** The rows of standings and payouts together, with and without the QR code below them. */
const ROW_BUDGET = { withInvite: 9, withoutInvite: 14 };
const WARNING_MS = 60_000;

/** The tournament clock for a television. It needs no session and no input. */
export function ClockPage({ code }: { code: string }) {
  const poll = usePoll(code, POLL_INTERVAL_MS, () => fetchTournament(code, MAX_ROWS), {
    shouldPoll: (last) => !document.hidden && !(last && isOver(last.tournament)),
  });
  const state = poll.data;
  useWakeLock(state !== undefined && !isOver(state.tournament));
  const name = state?.tournament.name;
  useEffect(() => {
    if (name) document.title = `${name} · Felt`;
  }, [name]);
  if (!state) {
    return (
      <Shell>
        <PendingPage title={t("title")} back={[buildLobbyPath(code), t("lobby")]} value={poll} />
      </Shell>
    );
  }
  return (
    <main class="blind-clock">
      <header>
        <h1 class="clip">
          <bdi>{name}</bdi>
        </h1>
        <p role="status" class={poll.staleReason && "bad"}>
          {poll.staleReason ? t("offline") : describeState(state.tournament)}
        </p>
        <a href={buildLobbyPath(code)} aria-label={t("lobby")} title={t("lobby")}>
          <Icon name="close" />
        </a>
      </header>
      <ClockFace state={state} />
      <Sidebar state={state} />
    </main>
  );
}

function ClockFace({ state }: { state: TournamentState }) {
  const { tournament } = state;
  const clock = useBlindClock(state);
  const { level, nextLevel, remainingMs } = clock;
  const countdown = formatCountdown(remainingMs);
  return (
    <>
      <div class="clock-face">
        {isOver(tournament) ? (
          <p class="clock-result">
            {tournament.state === "finished" && <Icon name="trophy" />}
            {tournament.state === "finished" ? describeWinner(tournament) : describeState(tournament)}
          </p>
        ) : (
          <>
            <h2>{formatLevelName(tournament)}</h2>
            <p
              role="timer"
              class={joinClasses(
                "clock-countdown",
                countdown.length > "00:00".length && "with-hours",
                tournament.state !== "running" ? "muted" : remainingMs <= WARNING_MS && "ending",
              )}
            >
              {countdown}
            </p>
            {!tournament.onBreak && <p class="clock-blinds">{formatBlinds(level)}</p>}
            {!tournament.onBreak && level.ante ? <p>{t("ante", { amount: level.ante })}</p> : null}
            {nextLevel && <p class="muted">{t("nextLevel", { blinds: formatLevelBlinds(nextLevel) })}</p>}
          </>
        )}
      </div>
      <dl class="clock-statistics">
        {listStatistics(tournament, clock).map(({ label, value, note }) => (
          <div key={label}>
            <dt class="muted">{label}</dt>
            <dd class="clock-value">{value}</dd>
            {note && <dd class="muted">{note}</dd>}
          </div>
        ))}
      </dl>
    </>
  );
}

function Sidebar({ state: { tournament, publicUrl } }: { state: TournamentState }) {
  const { code, registrationOpen, prizePool } = tournament;
  const rowBudget = registrationOpen ? ROW_BUDGET.withInvite : ROW_BUDGET.withoutInvite;
  const payouts = prizePool > 0 && !isOver(tournament) ? tournament.payouts.slice(0, rowBudget - 4) : [];
  const entrants = tournament.entrants.slice(0, rowBudget - payouts.length);
  return (
    <div class="clock-sidebar">
      {entrants.length > 0 && <Standings state={{ tournament: { ...tournament, entrants } }} />}
      {payouts.length > 0 && <Payouts view={{ ...tournament, payouts }} />}
      {registrationOpen && (
        <div class="clock-invite">
          <QrCode text={buildSharedUrl(buildLobbyPath(code), publicUrl).href} />
          <p class="muted">
            <JoinCaption code={code} />
          </p>
        </div>
      )}
    </div>
  );
}
