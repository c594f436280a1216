import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button";
import { formatList, isolateBidi } from "../../ui/format";
import { isLive } from "../client";
import { createDialogOpener } from "../dialogs/open";
import { PlayAgain } from "../dialogs/Standings";
import type { Room } from "../room";
import { TournamentPart } from "../tournament/loader";
import { ActionBar } from "./ActionBar";
import { Rebuy, TopUpButton } from "./BuyIn";
import { AddBot, LobbyBar } from "./LobbyBar";
import { Notice } from "./Notice";
import { OptionsRow } from "./OptionsRow";
import { PreActions } from "./PreActions";
import { Result } from "./Result";
import { BigBlindChoice, SittingOut } from "./SitIn";
import { t } from "./strings";
import "./dock.css";

/** The area below the table, which shows a seated player's controls or a status notice. */
export function Dock({ room }: { room: Room }) {
  return (
    <section class="dock" aria-label={t("controls")}>
      <DockContent room={room} />
    </section>
  );
}

function DockContent({ room }: { room: Room }) {
  const { status, table, winners } = room.viewState.value;
  const turn = room.turn.value;
  const ledgerRow = room.ownLedgerRow.value;
  const ownSeat = table?.seats.find((seat) => seat.id === room.ownSeat.value?.seatId);
  const isInHand = table && table.pot > 0 && ownSeat && !ownSeat.dimmed;
  const isSittingOut = room.ownSeat.value?.status === "sitout";
  // Only some states leave enough height for the row.
  const addOptionsRow = (content: ComponentChildren) => (
    <>
      <OptionsRow room={room} />
      {content}
    </>
  );

  if (!isLive.value) return <Notice isBusy title={t("reconnecting")} text={t("reconnectingText")} />;
  if (room.notice.value) return <Notice isBusy title={t("onHold")} text={room.notice.value} />;
  if (room.tournament.value && (room.isSpectator.value || status?.state !== "playing"))
    return <TournamentPart part="Dock" room={room} />;
  if (status?.state === "ended") {
    return (
      <Notice title={t("gameOver")}>
        <Button onClick={createDialogOpener("standings")}>{t("standings")}</Button>
        <PlayAgain room={room} />
      </Notice>
    );
  }
  if (!table && !status) return <LobbyBar room={room} />;
  if (status?.state === "paused") {
    return (
      <Notice title={t("paused")} text={t("pausedText")}>
        {room.isHost.value && (
          <Button tone="primary" icon="play" onClick={() => room.sendCommand("game.resume")}>
            {t("resume")}
          </Button>
        )}
      </Notice>
    );
  }
  if (turn) return <ActionBar key={turn.turnId} room={room} turn={turn} />;
  if (isInHand && isSittingOut && room.blindsOffAbsentPlayers.value) return <SittingOut room={room} />;
  if (isInHand) return addOptionsRow(<PreActions room={room} table={table} />);
  if (ledgerRow?.canRebuy) return <Rebuy room={room} />;
  if (isSittingOut) return <SittingOut room={room} />;
  if (status?.state === "awaitingRebuy") {
    const names = formatList(
      status.ledger.filter((row) => row.deciding).map((row) => isolateBidi(row.displayName)),
    );
    return addOptionsRow(<Notice title={t("awaitingRebuy")} text={t("awaitingRebuyText", { names })} />);
  }
  if (status?.state === "awaitingPlayers") {
    return (
      <Notice title={t("awaitingPlayers")} text={t("awaitingPlayersText")}>
        <Button icon="invite" onClick={createDialogOpener("invite")}>
          {t("invite")}
        </Button>
        <AddBot room={room} />
      </Notice>
    );
  }
  if (ledgerRow?.owesBigBlind && ledgerRow.stack > 0 && !ownSeat?.cards?.length)
    return <BigBlindChoice room={room} />;
  if (winners && table) return addOptionsRow(<Result winners={winners} table={table} />);
  if (ledgerRow?.stack === 0) return <Notice title={t("outOfChips")} text={t("outOfChipsText")} />;
  return addOptionsRow(
    <Notice quiet title={t(ownSeat?.cards?.length && ownSeat.dimmed ? "folded" : "inNextHand")}>
      <TopUpButton room={room} />
    </Notice>,
  );
}
