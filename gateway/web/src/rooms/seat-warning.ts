// Warns a seated guest before signing in. Every page imports this module, because every page has the sign-in dialog.
import { effect } from "@preact/signals";
import { accountDialog, signInWarning, user } from "../shell/session";
import { readStored, writeStored } from "../ui/storage";
import { t } from "./seat-warning.strings";

const STORAGE_NAME = "activeSeat";

interface ActiveSeat {
  userId: string;
  roomCode: string;
}

export const getActiveSeat = () => readStored<ActiveSeat>(STORAGE_NAME);

/** Records the seat that this browser holds in a room whose game has not ended. */
export function setActiveSeat(seat: ActiveSeat): void {
  writeStored(STORAGE_NAME, seat);
}

export function clearActiveSeat(roomCode: string): void {
  if (getActiveSeat()?.roomCode === roomCode) writeStored(STORAGE_NAME, null);
}

// Storage is read whenever the dialog opens, since the seat may have been taken in another tab.
effect(() => {
  const seat = accountDialog.value ? getActiveSeat() : undefined;
  signInWarning.value =
    seat && user.value?.guest && user.value.id === seat.userId
      ? t("warning", { roomCode: seat.roomCode })
      : undefined;
});
