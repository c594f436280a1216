// The state machine that decides which hand and step a spectator sees.
import type { LiveHand, MatchReport, PlayedHand, Snapshot } from "../wire/lab";

const STEP_MS = 600;
const RESULT_MS = 1800;
/** A match with a lower `paceMs` is too fast to show in full, and is sampled. */
const MIN_UNSAMPLED_PACE_MS = 500;
/** Playback that is more hands behind than this, as in a background tab, jumps to the latest finished hand. */
export const MAX_LAG_HANDS = 20;
/** A spectator who joins by the end of this hand, as after the redirect from Start, begins at hand 1. */
const MAX_REWIND_HANDS = 3;

export interface Playback {
  match: MatchReport | null;
  /** The number of the displayed hand. `frameIndex` selects its displayed frame. */
  handNumber: number;
  frameIndex: number;
  /** The number of the latest finished hand, or 0. */
  finishedCount: number;
  /** Finished hands from `handNumber` on. A lost connection leaves gaps. */
  buffer: PlayedHand[];
  liveHand: LiveHand | null;
}

export const isSampled = (match: MatchReport | null) => (match?.paceMs ?? 0) < MIN_UNSAMPLED_PACE_MS;

/** Returns the hand at `handNumber`, or undefined if it has not been dealt or is missing from the buffer. */
export function findCurrentHand({ handNumber, buffer, liveHand }: Playback) {
  return [...buffer, liveHand].find((hand) => hand?.hand === handNumber) ?? undefined;
}

export const isHandMissing = (playback: Playback) =>
  playback.handNumber <= playback.finishedCount && !findCurrentHand(playback);

/** Drops buffered hands that will not be shown, and jumps ahead if the lag is over the limit between hands. */
function limitLag(playback: Playback): Playback {
  const { match, handNumber, finishedCount } = playback;
  const oldestNumber = finishedCount - (isSampled(match) ? 0 : MAX_LAG_HANDS);
  const buffer = playback.buffer.filter(
    ({ hand }) => hand === handNumber || hand >= Math.max(handNumber, oldestNumber),
  );
  const next = { ...playback, buffer };
  return handNumber < oldestNumber && !findCurrentHand(next) ? skipToLatestHand(next) : next;
}

export const skipToLatestHand = (playback: Playback): Playback => ({
  ...playback,
  handNumber: playback.finishedCount,
  frameIndex: 0,
});

/** Adds finished hands to the buffer. Those already in it keep their identity. */
export function bufferHands(playback: Playback, hands: PlayedHand[]): Playback {
  const added = hands.filter(({ hand }) => !playback.buffer.some((buffered) => buffered.hand === hand));
  return limitLag({ ...playback, buffer: [...playback.buffer, ...added] });
}

/** `previous` is undefined for a page's first snapshot, in which a match that has ended is not replayed. */
export function applySnapshot(
  previous: Playback | undefined,
  { match, hand: liveHand, lastHand }: Pick<Snapshot, "match" | "hand" | "lastHand">,
): Playback {
  const finishedCount = lastHand?.hand ?? 0;
  let firstNumber = finishedCount <= MAX_REWIND_HANDS ? 1 : finishedCount;
  if (!previous && match?.endedAt) firstNumber = finishedCount + 1;
  const position =
    previous && previous.match?.matchId === match?.matchId
      ? previous
      : { handNumber: firstNumber, frameIndex: 0, buffer: [] };
  return bufferHands({ ...position, match, finishedCount, liveHand }, lastHand ? [lastHand] : []);
}

export function advanceHand(playback: Playback): Playback {
  const handNumber = playback.handNumber + 1;
  return limitLag({ ...playback, handNumber, frameIndex: 0 });
}

/** Returns a frame's display duration. In unsampled playback it decreases as the lag increases. */
export function computeDelayMs({ match, handNumber, finishedCount }: Playback, isResult: boolean): number {
  const lagHands = isSampled(match) ? 0 : Math.max(0, finishedCount - handNumber);
  return (isResult ? RESULT_MS : STEP_MS) / (1 + lagHands / 2);
}
