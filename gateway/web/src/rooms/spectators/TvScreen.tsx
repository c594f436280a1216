import { useRef } from "preact/hooks";
import { Table } from "../../table/Table";
import { IconButton } from "../../ui/Button";
import { useSize } from "../../ui/useSize";
import { ChatLog } from "../chat/ChatLog";
import { isLive } from "../client";
import { Ledger } from "../dialogs/Ledger";
import { QrCode } from "../dialogs/SharedLink";
import { Podium } from "../dialogs/Standings";
import { buildPublicUrl } from "../public-url";
import type { Room } from "../room";
import { isTvMode } from "../room-url";
import { LobbySummary, TableFacts } from "../screens/TableFacts";
import { TournamentPart, TournamentStatusBar } from "../tournament/loader";
import { useWakeLock } from "../useWakeLock";
import { describeInterruption } from "./SpectatorDock";
import { t } from "./strings";
import "./tv.css";

/** The layout's minimum size. It is scaled to the viewport, because a television may report any size in CSS pixels. */
const LAYOUT_WIDTH = 1180;
const LAYOUT_HEIGHT = 660;
/** The ledger also lists players who have left, and a television cannot scroll. */
const MAX_LEDGER_ROWS = 9;

/** A spectator's view for a large screen. It needs no input. */
export function TvScreen({ room }: { room: Room }) {
  const viewport = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(viewport);
  const scale = Math.min(width / LAYOUT_WIDTH, height / LAYOUT_HEIGHT) || 1;
  const { roomCode, settings } = room.snapshot.value;
  const { table, status } = room.viewState.value;
  const isTournament = room.tournament.value !== undefined;
  const hasEnded = status?.state === "ended" && !isTournament;
  const rows = status?.ledger ?? [];
  useWakeLock(true);
  const exitTvMode = () => {
    isTvMode.value = false;
  };

  return (
    <div class="tv-viewport" ref={viewport}>
      <div
        class="tv"
        style={{ width: `${width / scale}px`, height: `${height / scale}px`, scale: String(scale) }}
      >
        <header class="tv-header">
          <TableFacts room={room} />
          <TournamentStatusBar room={room} />
          <p role="status">{isTournament && isLive.value ? room.notice.value : describeInterruption(room)}</p>
          <IconButton icon="close" label={t("exitTvView")} onClick={exitTvMode} />
        </header>
        <main class={hasEnded ? "tv-standings" : "tv-table"}>
          {hasEnded ? (
            <>
              <Podium status={status} />
              <Ledger rows={rows.slice(0, MAX_LEDGER_ROWS)} userId="" ranked />
            </>
          ) : (
            <Table view={room.view.value}>{!table && !isTournament && <LobbySummary room={room} />}</Table>
          )}
        </main>
        <aside class="tv-sidebar">
          {isTournament && <TournamentPart part="TvSidebar" room={room} />}
          {status && !hasEnded && !isTournament && (
            <Ledger
              rows={rows.length > MAX_LEDGER_ROWS ? rows.filter((row) => row.seatId !== null) : rows}
              userId=""
            />
          )}
          {settings.chat && <ChatLog room={room} />}
          {!hasEnded && !isTournament && (
            <div class="tv-invite">
              <QrCode text={buildPublicUrl(`?room=${roomCode}`).href} />
              <p class="muted">
                {t("scanToPlay")} <b class="invite-code">{roomCode}</b>
              </p>
            </div>
          )}
        </aside>
      </div>
    </div>
  );
}
