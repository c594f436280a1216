import type { ComponentChildren } from "preact";
import type { TournamentState } from "../../tournaments/api";
import { isOver, useBlindClock } from "../../tournaments/blind-clock";
import { CommandButton } from "../../tournaments/CommandButton";
import {
  describeOutcome,
  describeState,
  describeWinner,
  formatReentryLabel,
} from "../../tournaments/describe";
import { buildLobbyPath, buildSeatPath } from "../../tournaments/links";
import { Button } from "../../ui/Button";
import { formatCountdown } from "../../ui/format";
import { watchRoom } from "../client";
import { Notice } from "../dock/Notice";
import { DealInButton } from "../dock/SitIn";
import type { Room } from "../room";
import { describeInterruption, TvButton } from "../spectators/SpectatorDock";
import { getCommandSender, getTournamentState } from "./state";
import { t } from "./strings";

interface DockProps {
  room: Room;
  state: TournamentState;
}

/** The dock of a tournament's table for a user without a seat, and for a player while no hand is in progress. */
export function Dock({ room }: { room: Room }) {
  const state = getTournamentState(room);
  if (!state) return <Notice isBusy title={t("waiting")} />;
  const { tournament, me } = state;
  const hasEnded = room.viewState.value.status?.state === "ended";
  const lobbyLink = (
    <a class="button" href={buildLobbyPath(tournament.code)}>
      {t(tournament.state === "finished" ? "results" : "lobby")}
    </a>
  );

  if (isOver(tournament)) {
    const title = tournament.state === "finished" ? describeWinner(tournament) : describeState(tournament);
    return <Notice {...(me ? describeOutcome(tournament, me) : { title })}>{lobbyLink}</Notice>;
  }
  if (!room.isSpectator.value && !hasEnded) return <InterruptionNotice room={room} state={state} />;
  if (!me?.playing)
    return (
      <UnseatedNotice room={room} state={state}>
        {lobbyLink}
      </UnseatedNotice>
    );
  // Until the next response, `me` may still describe the seat that the player has just lost.
  if (!room.isWatching && me.roomCode === room.snapshot.value.roomCode)
    return <Notice isBusy title={t("waiting")} />;
  return (
    <Notice isBusy title={t("moving")}>
      {me.roomCode && (
        <a class="button" href={buildSeatPath(me.roomCode)}>
          {t("takeSeat")}
        </a>
      )}
    </Notice>
  );
}

/** Explains why the table deals no hand. */
function useInterruption({ room, state }: DockProps): { title: string; text?: string } {
  const { tournament } = state;
  const { remainingMs } = useBlindClock(state);
  if (tournament.state === "paused" || room.viewState.value.status?.state === "paused")
    return { title: t("paused"), text: t("pausedText") };
  if (tournament.onBreak)
    return {
      title: describeState(tournament),
      text: t("breakText", { countdown: formatCountdown(remainingMs) }),
    };
  if (tournament.handForHand) return { title: describeState(tournament), text: t("handForHandText") };
  return { title: t("waiting"), text: t("balancingText") };
}

function InterruptionNotice({ room, state }: DockProps) {
  const { tournament } = state;
  return (
    // A screen reader would otherwise announce each second of a break.
    <Notice {...useInterruption({ room, state })} quiet={tournament.onBreak}>
      {tournament.state === "paused" && tournament.director.userId === room.userId && (
        <CommandButton tone="primary" icon="play" onSend={() => getCommandSender(room)("resume")}>
          {t("resume")}
        </CommandButton>
      )}
      {room.ownSeat.value?.status === "sitout" && <DealInButton room={room} />}
    </Notice>
  );
}

/** For a spectator or an eliminated player. `children` is the link to the lobby. */
function UnseatedNotice({ room, state, children }: DockProps & { children: ComponentChildren }) {
  const { tournament, me } = state;
  const interruption = useInterruption({ room, state });
  const matchState = room.viewState.value.status?.state;
  const isClosed = matchState === "ended";
  const roomCodeToWatch = isClosed
    ? tournament.tables[0]?.roomCode
    : !room.isWatching && room.snapshot.value.roomCode;
  const isInterrupted = matchState === "paused" || matchState === "awaitingPlayers";
  const spectatorNotice = isClosed
    ? { title: t("tableClosed") }
    : { title: t("watching"), text: isInterrupted ? interruption.title : describeInterruption(room) };
  return (
    <Notice {...(me ? describeOutcome(tournament, me) : spectatorNotice)}>
      {children}
      {me?.canReenter ? (
        <CommandButton tone="primary" onSend={() => getCommandSender(room)("register")}>
          {formatReentryLabel(tournament)}
        </CommandButton>
      ) : roomCodeToWatch ? (
        tournament.settings.spectators && (
          <Button onClick={() => watchRoom(roomCodeToWatch)}>{t("keepWatching")}</Button>
        )
      ) : (
        <TvButton />
      )}
    </Notice>
  );
}
