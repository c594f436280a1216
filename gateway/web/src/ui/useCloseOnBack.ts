// Makes the browser's Back button close the topmost dialog. All dialogs share one extra history entry.
//
// Closing a dialog in the page leaves that entry in the history, because history.back() is asynchronous and
// would cancel a navigation that starts at the same time. The next dialog reuses the entry, and Back skips it.
import { useLayoutEffect, useRef } from "preact/hooks";

const PAGE_STATE = "page";
const DIALOG_STATE = "dialog";

/** The `onClose` of each open dialog, the topmost last. */
const closeHandlers: { current: () => void }[] = [];
let previousState: unknown = history.state;

function pushDialogEntry(): void {
  if (history.state === DIALOG_STATE) return;
  history.replaceState(PAGE_STATE, "");
  history.pushState(DIALOG_STATE, "");
  previousState = DIALOG_STATE;
}

addEventListener("popstate", () => {
  const isBackFromDialog = previousState === DIALOG_STATE && history.state === PAGE_STATE;
  previousState = history.state;
  if (!isBackFromDialog) return;
  const topmost = closeHandlers.at(-1);
  if (closeHandlers.length > 1) pushDialogEntry();
  if (topmost) topmost.current();
  else history.back();
});

/** Calls `onClose` on Back while the calling component is the topmost dialog. */
export function useCloseOnBack(onClose: () => void): void {
  const handler = useRef(onClose);
  handler.current = onClose;
  useLayoutEffect(() => {
    closeHandlers.push(handler);
    pushDialogEntry();
    return () => void closeHandlers.splice(closeHandlers.indexOf(handler), 1);
  }, []);
}
