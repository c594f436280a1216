import { Button } from "../../ui/Button";
import { formatError } from "../../ui/errors";
import { formatList, isolateBidi } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { showToast } from "../../ui/messages";
import type { Status } from "../../wire/rooms";
import { playAgain, stopWatching } from "../client";
import type { Room } from "../room";
import { Ledger } from "./Ledger";
import { createDialogOpener } from "./open";
import { t } from "./strings";

export function PlayAgain({ room }: { room: Room }) {
  if (!room.isHost.value)
    return (
      <Button onClick={room.isWatching ? stopWatching : createDialogOpener("leave")}>{t("leave")}</Button>
    );
  return (
    <Button tone="primary" onClick={() => playAgain(room).catch((error) => showToast(formatError(error)))}>
      {t("playAgain")}
    </Button>
  );
}

/** The winners, and why the game ended. */
export function Podium({ status }: { status: Status }) {
  const winnerRows = status.ledger.filter((row) => row.net > 0 && row.net === status.ledger[0]?.net);
  const names = formatList(winnerRows.map((row) => isolateBidi(row.displayName)));
  return (
    <div class="podium">
      <Icon name="trophy" />
      <strong>{t("winners", { names, count: winnerRows.length })}</strong>
      <p class="muted small">
        {t("endSummary", {
          reason: t(`endReason.${status.endReason ?? "owner_ended"}`),
          count: status.handNumber,
        })}
      </p>
    </div>
  );
}

export function Standings({ room }: { room: Room }) {
  const { status } = room.viewState.value;
  if (!status) return null;
  return (
    <>
      <Podium status={status} />
      <Ledger rows={status.ledger} userId={room.userId} ranked />
      {!room.isHost.value && (
        <p class="muted small">{t(room.isDeleted.value ? "roomDeleted" : "followsHost")}</p>
      )}
      <div class="dialog-choices">
        <Button onClick={createDialogOpener("ledger")}>{t("settleUp")}</Button>
        {!room.isWatching && <Button onClick={createDialogOpener("history")}>{t("pastHands")}</Button>}
        <PlayAgain room={room} />
      </div>
    </>
  );
}
