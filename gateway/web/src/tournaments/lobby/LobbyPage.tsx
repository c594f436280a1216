import { useEffect, useRef, useState } from "preact/hooks";
import { PageHead, Panel, PendingPage, StaleNotice, Status } from "../../dash/components";
import { usePoll } from "../../dash/usePoll";
import { getActiveSeat } from "../../rooms/seat-warning";
import { useWakeLock } from "../../rooms/useWakeLock";
import { user } from "../../shell/session";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { isolateBidi } from "../../ui/format";
import { createCommandSender, fetchTournament, type TournamentState } from "../api";
import { isOver } from "../blind-clock";
import { describeState } from "../describe";
import { Invite } from "../Invite";
import { buildClockPath, buildSeatPath, TOURNAMENTS_PATH } from "../links";
import { storeRecentTournament } from "../recent";
import { SplitOffer } from "../SplitOffer";
import { Details } from "./Details";
import { DirectorControls } from "./DirectorControls";
import { OwnEntry } from "./OwnEntry";
import { Rules, Summary } from "./Summary";
import { t } from "./strings";

const POLL_INTERVAL_MS = 2000;
const INITIAL_LIMIT = 20;
const STATE_TONES = {
  registering: "warn",
  running: "good",
  paused: "warn",
  finished: undefined,
  cancelled: "bad",
} as const;

export const BACK_LINK: [string, string] = [TOURNAMENTS_PATH, t("tournaments")];

/**
 * Opens the user's table when a seat is assigned while the lobby is open. The lobby has no socket, because a user's
 * new socket would replace that of a table in another tab. That tab follows the seat itself, unless
 * `hasRegisteredHere` shows that the user is acting in this one.
 */
function useSeatRedirect(state: TournamentState | undefined, hasRegisteredHere: boolean): void {
  const wasUnseated = useRef(false);
  const roomCode = state?.me?.roomCode;
  useEffect(() => {
    if (!state) return;
    const isOpenElsewhere = !hasRegisteredHere && getActiveSeat()?.roomCode === roomCode;
    if (roomCode && wasUnseated.current && !isOpenElsewhere) location.assign(buildSeatPath(roomCode));
    wasUnseated.current = !roomCode;
  }, [state]);
}

export function LobbyPage({ code }: { code: string }) {
  const [limit, setLimit] = useState(INITIAL_LIMIT);
  const [isInviteOpen, setInviteOpen] = useState(false);
  const isAwaitingStart = useRef(false);
  const poll = usePoll(code, POLL_INTERVAL_MS, () => fetchTournament(code, limit), {
    shouldPoll: (last) => !(last && isOver(last.tournament)) && (!document.hidden || isAwaitingStart.current),
  });
  const state = poll.data;
  isAwaitingStart.current = state?.tournament.state === "registering" && state.me !== undefined;
  const hasRegisteredHere = useRef(false);
  useSeatRedirect(state, hasRegisteredHere.current);
  useWakeLock(isAwaitingStart.current);
  const name = state?.tournament.name;
  useEffect(() => {
    if (name) storeRecentTournament({ code, name });
  }, [name]);
  // The response's `me` depends on the session.
  const userId = user.value?.id;
  useEffect(() => {
    if (state) poll.reload();
  }, [userId, limit]);

  if (!state) return <PendingPage title={t("tournament", { code })} back={BACK_LINK} value={poll} />;
  const { tournament } = state;
  const sendCommand = createCommandSender(code, (kind) => {
    hasRegisteredHere.current ||= kind === "register";
    poll.reload();
  });
  const isDirecting = tournament.director.userId === userId && !isOver(tournament);
  const invite = <Invite code={code} publicUrl={state.publicUrl} />;

  return (
    <>
      <PageHead
        title={tournament.name}
        back={BACK_LINK}
        actions={
          <>
            <Button small icon="invite" onClick={() => setInviteOpen(true)}>
              {t(tournament.registrationOpen ? "invite" : "share")}
            </Button>
            <a class="button small" href={buildClockPath(code)}>
              {t("clock")}
            </a>
          </>
        }
      >
        <Status tone={STATE_TONES[tournament.state]}>{describeState(tournament)}</Status>{" "}
        <span class="small">
          · {t("directedBy", { code, name: isolateBidi(tournament.director.displayName) })}
        </span>
      </PageHead>
      <StaleNotice reason={poll.staleReason} />
      <div class="panel stack">
        <OwnEntry state={state} sendCommand={sendCommand} />
        <Summary state={state} />
        {isDirecting && <DirectorControls view={tournament} sendCommand={sendCommand} />}
      </div>
      <div class="split">
        <Details
          state={state}
          limit={limit}
          onLimitChange={(nextLimit = INITIAL_LIMIT) => setLimit(nextLimit)}
          sendDirectorCommand={isDirecting ? sendCommand : undefined}
        />
        <div class="stack">
          {tournament.split && (
            <div class="panel">
              <SplitOffer state={state} sendCommand={sendCommand} />
            </div>
          )}
          {tournament.state === "registering" && <Panel title={t("inviteTitle")}>{invite}</Panel>}
          <Rules settings={tournament.settings} />
        </div>
      </div>
      {isInviteOpen && (
        <Dialog
          title={t(tournament.registrationOpen ? "invite" : "share")}
          onClose={() => setInviteOpen(false)}
        >
          {invite}
        </Dialog>
      )}
    </>
  );
}
