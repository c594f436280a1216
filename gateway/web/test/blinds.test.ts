import assert from "node:assert/strict";
import { test } from "node:test";
import { buildFrames } from "../src/replay/frames";
import { buildKeyframes } from "../src/rooms/match/keyframes";
import { buildForcedBetSteps } from "../src/rooms/match/steps";
import { INITIAL_VIEW_STATE } from "../src/rooms/match/view-state";
import { buildEvent, buildRoom, buildSeats, buildSnapshot } from "./fixtures";

const DEAL = {
  handNumber: 7,
  smallBlind: 5,
  bigBlind: 10,
  buttonSeatId: 0,
  smallBlindSeatId: 1,
  bigBlindSeatId: 2,
};

/** Replays the blinds of `DEAL` with `overrides`, for players with `stacks` by seat ID. */
function replayBlinds(
  overrides: Partial<Parameters<typeof buildForcedBetSteps>[0]>,
  stacks: Record<number, number>,
) {
  const deal = { ...DEAL, ...overrides };
  const players = Object.entries(stacks).map(([id, stack]) => ({ id: Number(id), name: `P${id}`, stack }));
  const steps = buildForcedBetSteps(deal, players);
  const frames = buildFrames({ key: "", title: "", buttonSeat: deal.buttonSeatId, seats: players, steps });
  assert.equal(frames.length, 1);
  return {
    bets: frames[0]?.view.seats.map((seat) => seat.bet ?? 0),
    log: frames[0]?.log.slice(1).map((line) => line.text),
  };
}

test("nobody posts a dead small blind, in a live event or a stored hand", () => {
  for (const overrides of [{ smallBlindSeatId: null }, { deadSmallBlind: true }]) {
    assert.deepEqual(replayBlinds(overrides, { 0: 100, 2: 100, 3: 100 }), {
      bets: [0, 10, 0],
      log: ["Dead small blind: nobody posts it this hand", "P2 posts the big blind, 10"],
    });
  }
});

test("a button on an empty seat is logged as dead", () => {
  assert.equal(
    replayBlinds({}, { 1: 100, 2: 100, 3: 100 }).log?.[0],
    "Dead button: its seat is not dealt in",
  );
});

test("a post adds to the seat's regular blind, and is capped by its stack", () => {
  const posts = [
    { seatId: 1, amount: 5 },
    { seatId: 3, amount: 10 },
    { seatId: 4, amount: 10 },
  ];
  const { bets, log } = replayBlinds({ posts }, { 0: 100, 1: 100, 2: 100, 3: 100, 4: 7 });
  assert.deepEqual(bets, [0, 10, 10, 10, 7]);
  assert.equal(log?.[3], "P3 posts a big blind to come in, 10");
});

test("the live table counts a post once, and tags the seat", () => {
  const start = buildEvent(1, "handStarted", {
    ...DEAL,
    deckSeedHash: "",
    secrets: [],
    posts: [{ seatId: 3, amount: 10 }],
  });
  const table = buildSnapshot(1, {
    pot: 25,
    seatsPublic: buildSeats([500, 0, "out"], [495, 5], [490, 10], [490, 10]),
  });
  const viewState = buildKeyframes(
    INITIAL_VIEW_STATE,
    { events: [start], snapshot: table, isComplete: true },
    buildRoom(4),
    1,
  ).at(-1)?.viewState;
  assert.equal(viewState?.table?.pot, 25);
  assert.deepEqual(
    viewState?.table?.seats.map((seat) => seat.tag?.text),
    [undefined, "Small blind", "Big blind", "Posted"],
  );
  assert.match(viewState?.log[1]?.text ?? "", /^Dead button/);
});
