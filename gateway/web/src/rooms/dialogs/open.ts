import { signal } from "@preact/signals";

export type DialogName =
  | "menu"
  | "invite"
  | "players"
  | "settings"
  | "buyIn"
  | "chat"
  | "nickname"
  | "transfer"
  | "ledger"
  | "tournament"
  | "standings"
  | "log"
  | "history"
  | "fairness"
  | "statistics"
  | "earlierGames"
  | "playerOptions"
  | "preferences"
  | "end"
  | "leave"
  | "close";

/** The name of the open room dialog, or null. */
export const openDialog = signal<DialogName | null>(null);

/** Returns a click handler that sets `openDialog` to `name`. */
export const createDialogOpener = (name: DialogName | null) => () => {
  openDialog.value = name;
};

export const closeDialog = createDialogOpener(null);
