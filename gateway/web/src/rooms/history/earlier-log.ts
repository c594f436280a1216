import type { LogLine } from "../../hand/describe";
import { buildFrames } from "../../replay/frames";
import { callApi } from "../../shell/api";
import type { PastHand, PastHandPage } from "../../wire/hands";
import { VOID_HAND } from "../match/keyframes";
import { formatHandTitle } from "../match/steps";
import { fetchAllEvents } from "./events";
import { buildReplayHand } from "./replay-hand";
import { t } from "./strings";

/** Each hand requires one request, and after a server restart all clients may send them simultaneously. */
const MAX_LOADED_HANDS = 5;

/** Fetches the log of the user's last MAX_LOADED_HANDS hands up to `lastHandNumber`. On error it returns a note. */
export async function fetchEarlierLog(roomId: string, lastHandNumber: number): Promise<LogLine[]> {
  try {
    const { hands } = await callApi<PastHandPage>("GET", `/api/poker/room/${roomId}/hands`);
    const earlierHands = hands.filter((hand) => hand.handNumber <= lastHandNumber);
    const logs = await Promise.all(earlierHands.slice(0, MAX_LOADED_HANDS).reverse().map(fetchHandLog));
    if (earlierHands.length > MAX_LOADED_HANDS) logs.unshift([{ text: t("olderHandsNote"), kind: "note" }]);
    return logs.flat();
  } catch {
    return [{ text: t("loadErrorNote"), kind: "note" }];
  }
}

async function fetchHandLog(hand: PastHand): Promise<LogLine[]> {
  if (!hand.settlement) return hand.void ? [{ text: formatHandTitle(hand), kind: "heading" }, VOID_HAND] : [];
  const events = await fetchAllEvents(`/api/poker/hand/${hand.handId}`);
  return buildFrames(buildReplayHand(hand, events)).at(-1)?.log ?? [];
}
