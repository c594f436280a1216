import { useEffect } from "preact/hooks";
import { isOver } from "../../tournaments/blind-clock";
import { CommandButton } from "../../tournaments/CommandButton";
import { describeState } from "../../tournaments/describe";
import { Invite, JoinCaption } from "../../tournaments/Invite";
import { buildClockPath, buildLobbyPath, buildSharedUrl } from "../../tournaments/links";
import { Levels, Payouts, Standings } from "../../tournaments/lists";
import { SplitOffer } from "../../tournaments/SplitOffer";
import { Loading } from "../../ui/states";
import { session, watchRoom } from "../client";
import { QrCode } from "../dialogs/SharedLink";
import type { Room } from "../room";
import { getCommandSender, getTournamentState } from "./state";
import { t } from "./strings";

const LISTED_LEVEL_COUNT = 4;

/** The tournament's standings, levels and payouts, without leaving the table. */
export function Sheet({ room }: { room: Room }) {
  const state = getTournamentState(room);
  if (!state) return <Loading />;
  const { tournament } = state;
  const sendCommand = getCommandSender(room);
  const isPaused = tournament.state === "paused";
  const levelIndex = Math.min(tournament.level, tournament.levels.length) - 1;
  return (
    <>
      <p style={{ overflowWrap: "anywhere" }}>
        <b>
          <bdi>{tournament.name}</bdi>
        </b>{" "}
        <span class="muted small">
          {describeState(tournament)} ·{" "}
          {t("summary", {
            count: tournament.playersLeft,
            total: tournament.entrantCount,
            average: tournament.averageStack,
          })}
        </span>
      </p>
      <div class="dialog-choices">
        {/* A new tab keeps this one's socket, and so the player's seat, connected. */}
        <a
          class="button"
          href={buildLobbyPath(tournament.code)}
          target={room.isSpectator.value ? undefined : "_blank"}
        >
          {t("lobby")}
        </a>
        {tournament.director.userId === room.userId && !isOver(tournament) && (
          <CommandButton
            icon={isPaused ? "play" : "pause"}
            onSend={() => sendCommand(isPaused ? "resume" : "pause")}
          >
            {t(isPaused ? "resume" : "pause")}
          </CommandButton>
        )}
      </div>
      <SplitOffer state={state} sendCommand={sendCommand} />
      <Standings state={state} showsTables />
      {!isOver(tournament) && (
        <Levels view={tournament} startIndex={levelIndex} endIndex={levelIndex + LISTED_LEVEL_COUNT} />
      )}
      {!isOver(tournament) && tournament.prizePool > 0 && <Payouts view={tournament} />}
    </>
  );
}

export function InviteSheet({ room }: { room: Room }) {
  return <Invite code={room.tournament.value?.code ?? ""} publicUrl={session.value?.publicUrl} />;
}

export function Sidebar({ room }: { room: Room }) {
  const state = getTournamentState(room);
  return state ? <Standings state={state} /> : null;
}

/** A television has no input, so it switches to an open table when its own closes, and to the clock at the end. */
export function TvSidebar({ room }: { room: Room }) {
  const tournament = getTournamentState(room)?.tournament;
  const hasEnded = room.viewState.value.status?.state === "ended";
  useEffect(() => {
    if (!tournament || !hasEnded) return;
    const openTable = tournament.tables.find(({ roomId }) => roomId !== room.id);
    if (isOver(tournament)) location.replace(buildClockPath(tournament.code));
    else if (openTable) void watchRoom(openTable.roomCode);
  }, [tournament, hasEnded]);
  if (!tournament) return null;
  return (
    <>
      <Standings state={{ tournament }} />
      {tournament.registrationOpen && (
        <div class="tv-invite">
          <QrCode text={buildSharedUrl(buildLobbyPath(tournament.code), session.value?.publicUrl).href} />
          <p class="muted">
            <JoinCaption code={tournament.code} />
          </p>
        </div>
      )}
    </>
  );
}
