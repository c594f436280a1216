import assert from "node:assert/strict";
import { test } from "node:test";
import { computeBlindClock } from "../src/tournaments/blind-clock";
import { parsePayouts } from "../src/tournaments/create/payouts";
import { formatCountdown } from "../src/ui/format";
import type { View } from "../src/wire/tournament";

test("payouts are parsed with any usual separator or decimal mark", () => {
  for (const text of ["50, 30, 20", "50,30,20", "50% / 30% / 20%", "５０，３０、２０", " 50 30;20 "])
    assert.deepEqual(parsePayouts(text), [50, 30, 20], text);
  for (const text of ["62.5, 37.5", "62,5 37,5", "62,5; 37,5"])
    assert.deepEqual(parsePayouts(text), [62.5, 37.5], text);
  assert.deepEqual(parsePayouts(" "), []);
  for (const text of ["50, 30", "40, 60", "100, 0", "110, -10", "half", ","])
    assert.equal(parsePayouts(text), undefined, text);
});

test("the blind clock counts down only while the tournament is running, and stops at 0", () => {
  const levels = [
    { smallBlind: 1, bigBlind: 2 },
    { smallBlind: 2, bigBlind: 4 },
  ];
  const view = {
    state: "running",
    level: 1,
    levels,
    clockAt: 1000,
    remainingMs: 5000,
    nextBreakInMs: 9000,
  } as View;
  assert.deepEqual(computeBlindClock(view, 3000), {
    level: levels[0],
    nextLevel: levels[1],
    remainingMs: 3000,
    nextBreakInMs: 7000,
  });
  assert.equal(computeBlindClock(view, 7000).remainingMs, 0);
  assert.equal(computeBlindClock({ ...view, state: "paused" }, 7000).remainingMs, 5000);
  assert.deepEqual(computeBlindClock({ ...view, level: 5, nextBreakInMs: null }, 1000), {
    level: levels[1],
    nextLevel: undefined,
    remainingMs: 5000,
    nextBreakInMs: undefined,
  });
});

test("a countdown is rounded up, and has hours only if it needs them", () => {
  assert.deepEqual([0, 1, 59_001, 600_000, 3_605_000].map(formatCountdown), [
    "0:00",
    "0:01",
    "1:00",
    "10:00",
    "1:00:05",
  ]);
});
