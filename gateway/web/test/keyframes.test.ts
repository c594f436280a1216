import assert from "node:assert/strict";
import { test } from "node:test";
import { buildKeyframes, rebuildLog, SHOWDOWN_MS } from "../src/rooms/match/keyframes";
import { PlaybackScheduler } from "../src/rooms/match/playback-scheduler";
import { INITIAL_VIEW_STATE, type Keyframe, type MatchViewState } from "../src/rooms/match/view-state";
import type { GameEvent, Snapshot } from "../src/rooms/net/messages";
import { buildEvent, buildRoom, buildSeats, buildSnapshot, buildTurn } from "./fixtures";

const BOARD = ["Kh", "9h", "Tc", "4h", "Qd"];
const FLUSH = ["Ah", "Kh", "Th", "9h", "4h"];

const applyEvents = (viewState: MatchViewState, events: GameEvent[], table: Snapshot) =>
  buildKeyframes(viewState, { events, snapshot: table, isComplete: true }, buildRoom(2), 0);
const getLastState = (keyframes: Keyframe[]) => keyframes.at(-1)?.viewState ?? INITIAL_VIEW_STATE;

const blinds = {
  handNumber: 1,
  buttonSeatId: 0,
  smallBlind: 5,
  bigBlind: 10,
  smallBlindSeatId: 0,
  bigBlindSeatId: 1,
  deckSeedHash: "",
  secrets: [],
};
const dealtState = getLastState(
  applyEvents(INITIAL_VIEW_STATE, [buildEvent(1, "handStarted", blinds)], buildTurn(buildSnapshot(1))),
);

/** Seat 0 goes all-in for 500, and seat 1 calls all-in for 300. */
function buildAllInKeyframes(): Keyframe[] {
  const allInEvent = buildEvent(2, "actionApplied", { seatId: 0, action: "raise", amount: 500, allIn: true });
  const allInSnapshot = buildSnapshot(2, {
    pot: 510,
    actorSeatId: 1,
    seatsPublic: buildSeats([0, 500, "allin"], [290, 10]),
  });
  const reveals = [
    { seatId: 0, cards: ["Ah", "Th"], handName: "Flush, ace high", bestFive: FLUSH },
    { seatId: 1, cards: ["2c", "2d"], handName: "Pair of twos", bestFive: ["2c", "2d", "Kh", "Qd", "Tc"] },
  ];
  const events = [
    buildEvent(3, "actionApplied", { seatId: 1, action: "call", amount: 300, allIn: true }),
    ...[3, 4, 5].map((size) =>
      buildEvent(size + 1, "streetAdvanced", { street: "", community: BOARD.slice(0, size) }),
    ),
    buildEvent(7, "showdown", { reveals }),
    buildEvent(8, "settlement", {
      potsDistributed: [{ amount: 600, winners: [{ seatId: 0, amount: 600 }] }],
      finalStacks: [],
    }),
  ];
  const settledSnapshot = buildSnapshot(8, {
    pot: 0,
    community: BOARD,
    actorSeatId: null,
    deadline: null,
    seatsPublic: buildSeats([800, 0], [0, 0, "allin"]),
  });
  return applyEvents(
    getLastState(applyEvents(dealtState, [allInEvent], allInSnapshot)),
    events,
    settledSnapshot,
  );
}

test("the deal preserves the snapshot's stacks and bets, and logs the blinds", () => {
  assert.deepEqual(
    dealtState.table?.seats.map(({ stack, bet, cards }) => [stack, bet, cards]),
    [
      [495, 5, ["Ah", "Th"]],
      [490, 10, [null, null]],
    ],
  );
  assert.equal(dealtState.log[1]?.text, "Ana posts the small blind, 5");
});

test("a hand's history fills the gap in its log, without changing the table or earlier hands", () => {
  const raise = buildEvent(2, "actionApplied", { seatId: 0, action: "raise", amount: 30, allIn: false });
  const call = buildEvent(3, "actionApplied", { seatId: 1, action: "call", amount: 30, allIn: false });
  const flop = buildEvent(4, "streetAdvanced", { street: "flop", community: BOARD.slice(0, 3) });
  const bet = buildEvent(5, "actionApplied", { seatId: 1, action: "raise", amount: 40, allIn: false });
  const currentSnapshot = buildSnapshot(5, {
    pot: 100,
    community: BOARD.slice(0, 3),
    seatsPublic: buildSeats([470, 0], [430, 40]),
  });
  const knownState = {
    ...dealtState,
    log: [{ text: "Hand 0", kind: "heading" as const }, ...dealtState.log],
  };
  const stateAfterGap = getLastState(
    buildKeyframes(knownState, { events: [], snapshot: currentSnapshot, isComplete: false }, buildRoom(2), 0),
  );

  const rebuilt = rebuildLog(
    stateAfterGap,
    [buildEvent(1, "handStarted", blinds), raise, call, flop, bet],
    buildRoom(2),
  );
  assert.deepEqual(rebuilt, {
    ...stateAfterGap,
    log: getLastState(applyEvents(knownState, [raise, call, flop, bet], currentSnapshot)).log,
  });
  assert.equal(rebuildLog(stateAfterGap, [], buildRoom(2)), stateAfterGap);
  assert.equal(
    rebuildLog(stateAfterGap, [buildEvent(9, "handStarted", blinds, 2)], buildRoom(2)),
    stateAfterGap,
  );
});

test("an all-in shows the hands, then each street, and only then the winner", () => {
  const displayedStates = buildAllInKeyframes().map(({ viewState: { table, winners } }) => [
    table?.board.length,
    table?.seats[1]?.cards?.[0],
    table?.pot,
    table?.seats[0]?.stack,
    winners?.length,
  ]);
  assert.deepEqual(displayedStates, [
    [0, null, 800, 0, undefined],
    [0, "2c", 600, 200, undefined],
    [3, "2c", 600, 200, undefined],
    [4, "2c", 600, 200, undefined],
    [5, "2c", 600, 200, undefined],
    [5, "2c", 0, 800, 1],
  ]);
  assert.deepEqual(getLastState(buildAllInKeyframes()).table?.highlight, FLUSH);
});

test("a full run-out fits within the server's delay between hands", () => {
  const defaultNextHandDelayMs = 1500;
  const totalDurationMs = buildAllInKeyframes().reduce((sum, keyframe) => sum + keyframe.durationMs, 0);
  assert.ok(
    totalDurationMs <= defaultNextHandDelayMs + 2 * SHOWDOWN_MS,
    `keyframe durations total ${totalDurationMs} ms`,
  );
});

test("the showdown delays the next hand by at most MAX_CLOCK_FRACTION of the player's turn time", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  for (const { actorSeatId, waitMs } of [
    { actorSeatId: 1, waitMs: 8600 },
    { actorSeatId: 0, waitMs: 4800 },
  ]) {
    const hands: (string | undefined)[] = [];
    const scheduler = new PlaybackScheduler((viewState) => hands.push(viewState.table?.handKey));
    const keyframes = buildAllInKeyframes();
    const next = buildSnapshot(9, { actorSeatId }, 2);
    scheduler.enqueueKeyframes(keyframes);
    scheduler.enqueueKeyframes(
      applyEvents(getLastState(keyframes), [], actorSeatId === 0 ? buildTurn(next) : next),
    );
    for (let ms = 0; ms < waitMs - 100; ms += 10) t.mock.timers.tick(10);
    assert.deepEqual(hands, Array(6).fill("h_a_1"));
    t.mock.timers.tick(110);
    assert.equal(hands.at(-1), "h_a_2");
  }
});
