import { useState } from "preact/hooks";
import { Avatar } from "../../table/Avatar";
import { PlayerName } from "../../table/PlayerName";
import { Button } from "../../ui/Button";
import { Confirm, isRepeatedClick } from "../../ui/Dialog";
import { formatError } from "../../ui/errors";
import { isolateBidi } from "../../ui/format";
import { showToast } from "../../ui/messages";
import type { BotKind, Seat } from "../../wire/rooms";
import { getGameEndWarning } from "../match/departure";
import type { Room } from "../room";
import { t } from "./players.strings";

const BOT_KINDS: BotKind[] = ["baseline", "montecarlo", "solver"];

/** Lists the seated players, with management controls for the host. */
export function Players({ room }: { room: Room }) {
  const { seats, settings, ownerId, actingOwnerId } = room.snapshot.value;
  // The seat may get another occupant while the confirmation is open, so the user is stored.
  const [userIdToRemove, setUserIdToRemove] = useState<string>();
  const seatToRemove = seats.find((seat) => seat.userId === userIdToRemove);
  const isHost = room.isHost.value && room.viewState.value.status?.state !== "ended";

  // An acting host may not transfer the room, and may remove the owner only if the owner is sitting out.
  const isManageable = (seat: Seat) => isHost && seat.userId !== room.userId && seat.status !== "left";
  const canTransferTo = (seat: Seat) => isManageable(seat) && !seat.isBot && ownerId === room.userId;
  const canRemove = (seat: Seat) =>
    isManageable(seat) && (seat.userId !== ownerId || seat.status === "sitout");

  return (
    <>
      <ul class="players plain">
        {seats.map((seat) => (
          <li key={seat.userId}>
            <Avatar name={seat.displayName} isBot={seat.isBot} />
            <PlayerName name={seat.displayName} />
            {seat.userId === ownerId && <span class="badge">{t("host")}</span>}
            {seat.userId === actingOwnerId && seat.userId !== ownerId && (
              <span class="badge">{t("actingHost")}</span>
            )}
            {seat.status === "left" && <span class="badge">{t("leaving")}</span>}
            {canTransferTo(seat) && (
              <Button
                small
                aria-label={t("makeHostLabel", { name: seat.displayName })}
                onClick={() => room.sendCommand("room.transfer", { seatId: seat.seatId })}
              >
                {t("makeHost")}
              </Button>
            )}
            {canRemove(seat) && (
              <Button
                small
                tone="danger"
                aria-label={t("removeLabel", { name: seat.displayName })}
                onClick={() => setUserIdToRemove(seat.userId)}
              >
                {t("remove")}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {isHost && <RemovedPlayers room={room} />}
      {isHost && seats.length < settings.maxSeats && (
        <>
          <div class="bot-choices">
            {BOT_KINDS.map((bot) => (
              <Button key={bot} small onClick={() => room.sendCommand("room.addBot", { bot })}>
                {t(`add.${bot}`)}
              </Button>
            ))}
          </div>
          <p class="muted small">{t("botsHint")}</p>
        </>
      )}
      {seatToRemove && (
        <ConfirmRemoval room={room} seat={seatToRemove} onClose={() => setUserIdToRemove(undefined)} />
      )}
    </>
  );
}

function ConfirmRemoval({ room, seat, onClose }: { room: Room; seat: Seat; onClose: () => void }) {
  const { status } = room.viewState.value;
  const warning = getGameEndWarning(status, seat.userId);
  return (
    <Confirm
      title={t("removeTitle", { name: isolateBidi(seat.displayName) })}
      confirm={t(warning ? "removeAndEnd" : seat.isBot ? "removeBot" : "removePlayer")}
      onConfirm={() => room.sendCommand(seat.isBot ? "room.removeBot" : "room.kick", { seatId: seat.seatId })}
      onClose={onClose}
    >
      {warning && <strong class="bad">{warning} </strong>}
      {t(seat.isBot ? "botConsequence" : "playerConsequence")} {status && t("chipsStay")}
    </Confirm>
  );
}

function RemovedPlayers({ room }: { room: Room }) {
  const { removed = [] } = room.snapshot.value;
  if (removed.length === 0) return null;
  const readmitPlayer = (userId: string, displayName: string) =>
    room.sendRequest("room.readmit", { userId }).then(
      () => showToast(t("readmitted", { name: isolateBidi(displayName) })),
      (error) => showToast(formatError(error)),
    );
  return (
    <>
      <h3 class="eyebrow">{t("removed")}</h3>
      <ul class="players plain">
        {removed.map(({ userId, displayName }) => (
          <li key={userId}>
            <Avatar name={displayName} />
            <PlayerName name={displayName} />
            <Button
              small
              aria-label={t("readmitLabel", { name: displayName })}
              onClick={(event) => isRepeatedClick(event) || readmitPlayer(userId, displayName)}
            >
              {t("readmit")}
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}
