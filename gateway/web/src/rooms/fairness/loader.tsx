// Loads the verifier when the user takes a seat, so that it is not part of the first load.
import { signal } from "@preact/signals";
import { showToast } from "../../ui/messages";
import { isLive, room } from "../client";
import type { ServerMessage } from "../net/messages";
import type { Room } from "../room";
import { t } from "./title.strings";
import type * as Verifier from "./verifier";

export const FAIRNESS_TITLE = t("title");

const active = signal<{ verifier: typeof Verifier; session: Verifier.FairnessSession } | undefined>(
  undefined,
);

/** Verifies the hands of `current` until the returned function is called. Messages are buffered during the import. */
function verifyRoom(current: Room): () => void {
  const bufferedMessages: ServerMessage[] = [];
  let handleMessage = (message: ServerMessage): void => void bufferedMessages.push(message);
  const unsubscribe = current.onMessage((message) => handleMessage(message));
  let isStopped = false;
  import("./verifier").then(
    (verifier) => {
      if (isStopped) return;
      const session = new verifier.FairnessSession(current, isLive);
      handleMessage = (message) => session.tracker.handleMessage(message);
      for (const message of bufferedMessages.splice(0)) handleMessage(message);
      active.value = { verifier, session };
    },
    () => {
      unsubscribe();
      showToast(t("loadFailed"));
    },
  );
  return () => {
    isStopped = true;
    unsubscribe();
    active.peek()?.session.stop();
    active.value = undefined;
  };
}

export function startVerification(): void {
  let stopVerifying: (() => void) | undefined;
  room.subscribe((current) => {
    stopVerifying?.();
    stopVerifying = current && !current.isWatching ? verifyRoom(current) : undefined;
  });
}

export const isVerifierActive = () => active.value !== undefined;

/** Renders one of the verifier's components, or nothing for a spectator and during the import. */
export function Fairness({ part }: { part: "Mark" | "Banner" | "Alarm" | "Sheet" }) {
  if (!active.value) return null;
  const Component = active.value.verifier[part];
  return <Component session={active.value.session} />;
}
