import { useLayoutEffect } from "preact/hooks";
import { HandLog } from "../../hand/HandLog";
import { Table } from "../../table/Table";
import { Button } from "../../ui/Button";
import { joinClasses } from "../../ui/classes";
import { useAlerts } from "../alerts";
import { changeSeat } from "../client";
import { LiveLedger } from "../dialogs/Ledger";
import { createDialogOpener, openDialog } from "../dialogs/open";
import { RoomDialogs } from "../dialogs/RoomDialogs";
import { Dock } from "../dock/Dock";
import { Fairness } from "../fairness/loader";
import { AdmissionBanner } from "../money/AdmissionBanner";
import { keepAwake } from "../preferences";
import type { Room } from "../room";
import { SpectatorDock } from "../spectators/SpectatorDock";
import { TournamentPart, TournamentStatusBar } from "../tournament/loader";
import { useWakeLock } from "../useWakeLock";
import { MissedBanner } from "./MissedBanner";
import { t } from "./strings";
import { LobbySummary } from "./TableFacts";
import { TopBar } from "./TopBar";
import "./room.css";

export function RoomScreen({ room }: { room: Room }) {
  useAlerts(room);
  const { table, status } = room.viewState.value;
  const hasEnded = status?.state === "ended";
  const isTournament = room.tournament.value !== undefined;
  useWakeLock(keepAwake.value && !hasEnded);
  useLayoutEffect(() => {
    openDialog.value = hasEnded && !isTournament ? "standings" : null;
  }, [hasEnded, room]);

  return (
    <div class={joinClasses("room", room.turn.value && "own-turn")}>
      <TopBar room={room} />
      <main class="play">
        <div class="stage">
          <div>
            <TournamentStatusBar room={room} />
            <Fairness part="Banner" />
            <MissedBanner room={room} />
            <AdmissionBanner room={room} />
          </div>
          <Table view={room.view.value} onTakeSeat={(id) => changeSeat(room, id)}>
            {!table && !isTournament && <Lobby room={room} />}
          </Table>
        </div>
        {room.isWatching && !isTournament ? <SpectatorDock room={room} /> : <Dock room={room} />}
      </main>
      <aside class="sidebar" aria-label={t("sidebar")}>
        {isTournament ? <TournamentPart part="Sidebar" room={room} /> : <LiveLedger room={room} />}
        <HandLog lines={room.log.value} />
      </aside>
      <RoomDialogs room={room} />
      <Fairness part="Alarm" />
    </div>
  );
}

/** The summary and the lobby's buttons, displayed on the table before the first hand. */
function Lobby({ room }: { room: Room }) {
  return (
    <>
      <LobbySummary room={room} />
      <Button icon="invite" onClick={createDialogOpener("invite")}>
        {t("inviteFriends")}
      </Button>
    </>
  );
}
