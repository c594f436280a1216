import { Button } from "../../ui/Button";
import { formatList, isolateBidi } from "../../ui/format";
import { createDialogOpener } from "../dialogs/open";
import { isBlockingStart } from "../match/table-view";
import type { Room } from "../room";
import { Notice } from "./Notice";
import { t } from "./strings";

/** The dock has width for this many names. Each seat also shows its ready state. */
const MAX_LISTED_NAMES = 2;

export function AddBot({ room }: { room: Room }) {
  const { seats, settings } = room.snapshot.value;
  if (!room.isHost.value) return null;
  return (
    <Button
      icon="bot"
      disabled={seats.length >= settings.maxSeats}
      onClick={() => room.sendCommand("room.addBot")}
    >
      {t("addBot")}
    </Button>
  );
}

/** The dock before the first hand. */
export function LobbyBar({ room }: { room: Room }) {
  const snapshot = room.snapshot.value;
  const ownSeat = room.ownSeat.value;
  const unreadySeats = snapshot.seats.filter((seat) => seat !== ownSeat && isBlockingStart(seat, snapshot));
  const missingPlayerCount =
    snapshot.minPlayers - snapshot.seats.filter((seat) => seat.status !== "sitout").length;
  const unreadyNames = formatList(unreadySeats.map((seat) => isolateBidi(seat.displayName)));
  const unreadyText =
    unreadySeats.length > MAX_LISTED_NAMES
      ? t("unreadyCount", { count: unreadySeats.length })
      : unreadySeats.length > 0
        ? t("unreadyNames", { names: unreadyNames })
        : undefined;

  if (!room.isHost.value) {
    const ready = Boolean(ownSeat?.ready);
    return (
      <Notice title={t(ready ? "youAreReady" : "readyToPlay")} text={unreadyText ?? t("hostStarts")}>
        <Button
          tone={ready ? undefined : "primary"}
          onClick={() => room.sendCommand("game.ready", { ready: !ready })}
        >
          {t(ready ? "unready" : "ready")}
        </Button>
      </Notice>
    );
  }

  // The server processes requests in order, so `game.ready` takes effect before `game.start`.
  const startGame = () => {
    room.sendCommand("game.ready", { ready: true });
    room.sendCommand("game.start");
  };
  const canStart = missingPlayerCount <= 0 && unreadySeats.length === 0;
  return (
    <Notice
      title={t(canStart ? "everyoneReady" : "awaitingPlayers")}
      text={missingPlayerCount > 0 ? t("inviteOrAddBot") : unreadyText}
    >
      <Button icon="settings" onClick={createDialogOpener("settings")}>
        {t("stakes")}
      </Button>
      <AddBot room={room} />
      <Button tone="primary" disabled={!canStart} onClick={startGame}>
        {t("start")}
      </Button>
    </Notice>
  );
}
