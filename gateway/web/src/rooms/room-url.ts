// The room that the page is for, mirrored in the URL so that a reload returns to it.
import { effect, signal } from "@preact/signals";

const initialQuery = new URLSearchParams(location.search);

/** The code of the room to join or watch, or "". */
export const targetRoomCode = signal(initialQuery.get("watch") ?? initialQuery.get("room") ?? "");
/** Whether the page sends `room.watch` for `targetRoomCode` instead of taking a seat. */
export const isWatching = signal(Boolean(initialQuery.get("watch")));
/** Whether a spectator gets the television layout. */
export const isTvMode = signal(initialQuery.has("tv"));

/** The start of the fragment of a link that moves a guest to another device. */
export const TRANSFER_HASH_PREFIX = "#transfer=";

function updateUrl(): void {
  const code = encodeURIComponent(targetRoomCode.value);
  const query = isWatching.value ? `?watch=${code}${isTvMode.value ? "&tv" : ""}` : `?room=${code}`;
  history.replaceState(history.state, "", location.pathname + (code ? query : location.hash));
}

export function startUrlSync(): void {
  effect(updateUrl);
  // The history entry below a dialog's may still have the code of an earlier room.
  addEventListener("popstate", updateUrl);
}
