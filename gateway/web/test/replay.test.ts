import assert from "node:assert/strict";
import { test } from "node:test";
import { buildFrames } from "../src/replay/frames";

const frames = buildFrames({
  key: "1",
  title: "Hand 1",
  buttonSeat: 0,
  seats: ["Ana", "Bo"].map((name, id) => ({ id, name, stack: 100, cards: [null, null] })),
  steps: [
    { kind: "post", seat: 0, blind: "small", to: 5 },
    { kind: "post", seat: 1, blind: "big", to: 10 },
    { kind: "action", seat: 0, action: "call", to: 10 },
    { kind: "action", seat: 1, action: "check", to: 10 },
    { kind: "board", cards: ["2c", "7d", "Ks"] },
    { kind: "action", seat: 1, action: "raise", to: 30, speech: "Mine" },
    { kind: "action", seat: 0, action: "fold", to: 0, auto: "out of time" },
    { kind: "award", pots: [{ amount: 20, winners: [{ seat: 1, amount: 20 }] }] },
  ],
});

test("every frame conserves the chip total, and an uncalled bet is returned", () => {
  for (const { view } of frames)
    assert.equal(
      view.seats.reduce((sum, seat) => sum + seat.stack, view.pot),
      200,
    );
  assert.deepEqual(
    frames.at(-1)?.view.seats.map((seat) => seat.stack),
    [90, 110],
  );
});

test("the log distinguishes bets from raises, and marks speech and automatic actions", () => {
  assert.deepEqual(
    frames
      .at(-1)
      ?.log.slice(3)
      .map((line) => line.text),
    [
      "Ana calls 5",
      "Bo checks",
      "Flop",
      "Bo bets 30",
      "“Mine”",
      "Ana folds (automatic: out of time)",
      "Bo wins 20",
    ],
  );
});
