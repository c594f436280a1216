import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { buildFrames, type Frame } from "../replay/frames";
import { CloseTableClosed, type Snapshot } from "../wire/lab";
import { fetchHands } from "./api";
import {
  advanceHand,
  applySnapshot,
  bufferHands,
  computeDelayMs,
  findCurrentHand,
  isHandMissing,
  MAX_LAG_HANDS,
  type Playback,
  skipToLatestHand,
} from "./playback";
import { buildReplayHand } from "./replay-hand";

const RECONNECT_MS = 1500;

/** Subscribes to a table's snapshots over a WebSocket, and reconnects until the table is closed. */
export function useSnapshot(tableId: string) {
  const [snapshot, setSnapshot] = useState<Snapshot>();
  const [connectionState, setConnectionState] = useState<"open" | "lost" | "closed">("open");
  useEffect(() => {
    let socket: WebSocket;
    let timer: ReturnType<typeof setTimeout>;
    const openSocket = () => {
      socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/lab/tables/${tableId}`);
      socket.onmessage = ({ data }) => {
        const message: Snapshot = JSON.parse(data);
        if (message.type !== "table.snapshot") return;
        setSnapshot(message);
        setConnectionState("open");
      };
      socket.onclose = ({ code }) => {
        setConnectionState(code === CloseTableClosed ? "closed" : "lost");
        if (code !== CloseTableClosed) timer = setTimeout(openSocket, RECONNECT_MS);
      };
    };
    openSocket();
    return () => {
      socket.onclose = null;
      socket.close();
      clearTimeout(timer);
    };
  }, [tableId]);
  return { snapshot, connectionState };
}

/** Returns the frame to show now, or undefined while there is no hand to show. */
export function usePlayback(snapshot: Snapshot): Frame | undefined {
  const [playback, setPlayback] = useState(() => applySnapshot(undefined, snapshot));
  useLayoutEffect(() => setPlayback((last) => applySnapshot(last, snapshot)), [snapshot]);

  const { match, handNumber, frameIndex } = playback;
  const position = `${match?.matchId} ${handNumber}`;
  /** Applies `update` unless playback has moved to another hand meanwhile. */
  const updateHand = (update: (playback: Playback) => Playback) =>
    setPlayback((last) =>
      last.match?.matchId === match?.matchId && last.handNumber === handNumber ? update(last) : last,
    );

  const isMissing = isHandMissing(playback);
  useEffect(() => {
    if (!isMissing || !match) return;
    fetchHands(match.matchId, handNumber, MAX_LAG_HANDS)
      .catch(() => [])
      .then((hands) => {
        // Snapshots never include the owner's hole cards, so these hands omit them too.
        const publicHands = hands.map((hand) => ({ ...hand, own: undefined }));
        updateHand((last) => (hands.length > 0 ? bufferHands(last, publicHands) : skipToLatestHand(last)));
      });
  }, [position, isMissing]);

  const hand = findCurrentHand(playback);
  const frames = useMemo(() => (match && hand ? buildFrames(buildReplayHand(match, hand)) : []), [hand]);
  const isLastFrame = frameIndex >= frames.length - 1;
  const canAdvance = hand !== undefined && (!isLastFrame || "net" in hand);
  useEffect(() => {
    if (!canAdvance) return;
    const advancePlayback = () =>
      updateHand(isLastFrame ? advanceHand : (last) => ({ ...last, frameIndex: frameIndex + 1 }));
    const timer = setTimeout(advancePlayback, computeDelayMs(playback, isLastFrame));
    return () => clearTimeout(timer);
  }, [position, frameIndex, isLastFrame, canAdvance]);

  const frame = frames[frameIndex];
  if (!frame || !hand || !isLastFrame || !("actor" in hand)) return frame;
  return { ...frame, view: { ...frame.view, actorSeat: hand.actor } };
}
