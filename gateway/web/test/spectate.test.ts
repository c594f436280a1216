import assert from "node:assert/strict";
import { test } from "node:test";
import {
  advanceHand,
  applySnapshot,
  bufferHands,
  computeDelayMs,
  findCurrentHand,
  isHandMissing,
  MAX_LAG_HANDS,
} from "../src/lab/playback";
import type { LiveHand, MatchReport, PlayedHand } from "../src/wire/lab";

const buildPlayedHand = (hand: number) => ({ hand, net: [50, -50] }) as PlayedHand;

function buildSnapshot(finishedCount: number, match: Partial<MatchReport> = {}) {
  return {
    match: { matchId: "a", paceMs: 800, ...match } as MatchReport,
    hand: match.endedAt ? null : ({ hand: finishedCount + 1 } as LiveHand),
    lastHand: finishedCount > 0 ? buildPlayedHand(finishedCount) : null,
  };
}

test("a paced match shows every hand with bounded lag, even if each hand is one fold", () => {
  const handMs = 2 * 500;
  let playback = applySnapshot(undefined, buildSnapshot(1, { paceMs: 500 }));
  let nowMs = handMs;
  for (let expected = 1; expected <= 1000; expected++) {
    assert.equal(findCurrentHand(playback)?.hand, expected);
    nowMs += computeDelayMs(playback, false) + computeDelayMs(playback, true);
    for (let count = playback.finishedCount + 1; count * handMs <= nowMs; count++)
      playback = applySnapshot(playback, buildSnapshot(count, { paceMs: 500 }));
    playback = advanceHand(playback);
    assert.ok(playback.finishedCount - playback.handNumber <= 4);
  }
});

test("a sampled match finishes the hand on screen and then jumps to the latest; a new match interrupts it", () => {
  let playback = { ...applySnapshot(undefined, buildSnapshot(219, { paceMs: 0 })), frameIndex: 3 };
  for (const count of [300, 399]) playback = applySnapshot(playback, buildSnapshot(count, { paceMs: 0 }));
  assert.deepEqual(
    [findCurrentHand(playback)?.hand, playback.frameIndex, playback.buffer.length],
    [219, 3, 2],
  );
  assert.deepEqual(findCurrentHand(advanceHand(playback)), buildPlayedHand(399));

  const nextMatch = applySnapshot(playback, buildSnapshot(0, { matchId: "b" }));
  assert.deepEqual([findCurrentHand(nextMatch), nextMatch.frameIndex], [{ hand: 1 }, 0]);
});

test("a gap up to MAX_LAG_HANDS is filled, and a longer one is skipped", () => {
  const playback = applySnapshot(undefined, buildSnapshot(0));
  const behind = applySnapshot(playback, buildSnapshot(1 + MAX_LAG_HANDS));
  assert.equal(isHandMissing(behind), true);
  assert.deepEqual(findCurrentHand(bufferHands(behind, [buildPlayedHand(1)])), buildPlayedHand(1));
  assert.equal(
    findCurrentHand(applySnapshot(playback, buildSnapshot(2 + MAX_LAG_HANDS)))?.hand,
    2 + MAX_LAG_HANDS,
  );
});

test("a match that ended before the page opened is not replayed", () => {
  const snapshot = buildSnapshot(2, { endedAt: 1 });
  const playback = applySnapshot(applySnapshot(undefined, snapshot), snapshot);
  assert.deepEqual([findCurrentHand(playback), isHandMissing(playback)], [undefined, false]);
});
