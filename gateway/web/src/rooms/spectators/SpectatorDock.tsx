import { Button } from "../../ui/Button";
import { formatError } from "../../ui/errors";
import { showToast } from "../../ui/messages";
import { cancelJoin, isLive, joinRoom, pendingJoin } from "../client";
import { createDialogOpener, openDialog } from "../dialogs/open";
import { Notice } from "../dock/Notice";
import type { Room } from "../room";
import { isTvMode } from "../room-url";
import { needsNickname, signInWithNickname } from "./anonymous";
import { t } from "./strings";

/** Requests a seat for a spectator. With `nickname`, it first signs in as a new guest. */
export async function takeSeat(room: Room, nickname?: string): Promise<void> {
  if (nickname !== undefined) await signInWithNickname(nickname);
  if (needsNickname.value) openDialog.value = "nickname";
  // A new session remounts the screen, so an error cannot be displayed in a form.
  else await joinRoom(room.snapshot.value.roomCode).catch((error) => showToast(formatError(error)));
}

/** Describes why no hand is in progress, if none is. */
export function describeInterruption(room: Room): string | undefined {
  const state = room.viewState.value.status?.state ?? "lobby";
  if (!isLive.value) return t("reconnecting");
  return room.notice.value || (state === "playing" ? undefined : t(`state.${state}`));
}

export function TvButton() {
  const enterTvMode = () => {
    isTvMode.value = true;
  };
  return <Button onClick={enterTvMode}>{t("tvView")}</Button>;
}

/** Replaces a player's controls for a spectator. */
export function SpectatorDock({ room }: { room: Room }) {
  const { seats, settings } = room.snapshot.value;
  const hasEnded = room.viewState.value.status?.state === "ended";
  const hasSeat = seats.some((seat) => seat.userId === room.userId && seat.status !== "left");
  const isFull = !hasSeat && seats.length >= settings.maxSeats;
  const isAwaitingApproval = pendingJoin.value && !pendingJoin.value.buyInRange;
  return (
    <section class="dock" aria-label={t("controls")}>
      <Notice
        title={t(isAwaitingApproval ? "awaitingApproval" : "watching")}
        text={hasSeat && !hasEnded ? t("hasSeat") : describeInterruption(room)}
      >
        <TvButton />
        {hasEnded ? (
          <Button onClick={createDialogOpener("standings")}>{t("standings")}</Button>
        ) : isAwaitingApproval ? (
          <Button onClick={cancelJoin}>{t("cancelRequest")}</Button>
        ) : (
          <Button tone="primary" disabled={isFull} onClick={() => takeSeat(room)}>
            {t(hasSeat ? "backToSeat" : isFull ? "noFreeSeat" : "takeSeat")}
          </Button>
        )}
      </Notice>
    </section>
  );
}
