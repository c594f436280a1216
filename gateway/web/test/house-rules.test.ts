import assert from "node:assert/strict";
import { test } from "node:test";
import { buildKeyframes, rebuildLog, SHOWDOWN_MS } from "../src/rooms/match/keyframes";
import { buildTableView } from "../src/rooms/match/table-view";
import { INITIAL_VIEW_STATE, type Keyframe, type MatchViewState } from "../src/rooms/match/view-state";
import type { GameEvent, Snapshot } from "../src/rooms/net/messages";
import { formatEquity } from "../src/table/equity";
import type { HandStarted, LedgerRow } from "../src/wire/rooms";
import { buildEvent, buildRoom, buildSeats, buildSnapshot, buildStatus, buildTurn } from "./fixtures";

const ROOM = buildRoom(3);
for (const seat of ROOM.seats) seat.displayName = `P${seat.seatId}`;
const FIRST_BOARD = ["Kh", "9h", "Tc", "4h", "Qd"];
const SECOND_BOARD = ["2s", "7d", "8c", "Js", "3c"];
const NO_ACTOR = { actorSeatId: null, deadline: null };

const applyEvents = (viewState: MatchViewState, events: GameEvent[], snapshot: Snapshot) =>
  buildKeyframes(viewState, { events, snapshot, isComplete: true }, ROOM, 0);
const getLastState = (keyframes: Keyframe[]) => keyframes.at(-1)?.viewState ?? INITIAL_VIEW_STATE;
const listLogTexts = ({ log }: MatchViewState) => log.slice(1).map((line) => line.text);
const listChipTotals = (keyframes: Keyframe[]) => [
  ...new Set(
    keyframes.map(({ viewState: { table } }) =>
      table?.seats.reduce((sum, seat) => sum + seat.stack, table.pot),
    ),
  ),
];
const buildAmounts = (...amounts: number[]) => amounts.map((amount, seatId) => ({ seatId, amount }));

/** Builds the state before a deal, with one ledger row for each of `rows`. */
function buildInitialState(...rows: Partial<LedgerRow>[]): MatchViewState {
  const status = buildStatus(rows.length);
  return {
    ...INITIAL_VIEW_STATE,
    status: { ...status, ledger: status.ledger.map((row, index) => ({ ...row, ...rows[index] })) },
  };
}

const buildDeal = (overrides: Partial<HandStarted> = {}) =>
  buildEvent(1, "handStarted", {
    handNumber: 1,
    buttonSeatId: 0,
    smallBlind: 5,
    bigBlind: 10,
    smallBlindSeatId: 1,
    bigBlindSeatId: 2,
    deckSeedHash: "",
    secrets: [],
    ...overrides,
  });

test("antes and a straddle are logged, and the straddle is a bet", () => {
  const deal = buildDeal({ antes: buildAmounts(2, 2, 2), straddle: { seatId: 0, amount: 20 } });
  const snapshot = buildSnapshot(1, { pot: 41, seatsPublic: buildSeats([478, 20], [493, 5], [488, 10]) });
  const viewState = getLastState(applyEvents(INITIAL_VIEW_STATE, [deal], snapshot));
  assert.deepEqual(listLogTexts(viewState), [
    "Everyone antes 2: 6 in the pot",
    "P1 posts the small blind, 5",
    "P2 posts the big blind, 10",
    "P0 straddles, 20",
  ]);
  assert.equal(viewState.table?.seats[0]?.tag?.text, "Straddle");
});

test("an ante reduces the stack that caps a blind", () => {
  const deal = buildDeal({ antes: buildAmounts(4, 3, 4) });
  const seatsPublic = buildSeats([496, 0], [0, 0, "allin"], [0, 6, "allin"]);
  assert.deepEqual(
    listLogTexts(
      getLastState(applyEvents(INITIAL_VIEW_STATE, [deal], buildSnapshot(1, { pot: 17, seatsPublic }))),
    ),
    ["P0 antes 4", "P1 antes 3", "P2 antes 4", "P2 posts the big blind, 6"],
  );
});

test("a bomb pot displays its antes before the flop, and is restored from the hand's history", () => {
  const community = FIRST_BOARD.slice(0, 3);
  const events = [
    buildDeal({ antes: buildAmounts(20, 20, 20), bombPot: true }),
    buildEvent(2, "streetAdvanced", { street: "flop", community }),
  ];
  const snapshot = buildSnapshot(2, {
    pot: 60,
    community,
    seatsPublic: buildSeats([480, 0], [280, 0], [80, 0]),
  });
  const keyframes = applyEvents(INITIAL_VIEW_STATE, events, snapshot);
  assert.deepEqual(
    keyframes.map(({ viewState: { table } }) => [table?.board.length, table?.pot, table?.isBombPot]),
    [
      [0, 60, true],
      [3, 60, true],
    ],
  );
  assert.deepEqual(listChipTotals(keyframes), [900]);

  const reloadedState = getLastState(
    buildKeyframes(INITIAL_VIEW_STATE, { events: [], snapshot, isComplete: false }, ROOM, 0),
  );
  const rebuiltState = rebuildLog(reloadedState, events, ROOM);
  assert.deepEqual(rebuiltState.log, getLastState(keyframes).log);
  assert.ok(rebuiltState.table?.isBombPot);
});

/** The antes put P1 and P2 all-in. P1 wins the first board's main pot, and P2 all other halves. */
function buildRunTwiceKeyframes(): Keyframe[] {
  const equities = [0, 1].flatMap((board) =>
    ["preflop", "flop", "turn", "river"].map((street, index) => ({
      board,
      street,
      seats: [{ seatId: 1, equity: (4 * board + index + 1) / 10 }],
    })),
  );
  const reveals = [
    {
      seatId: 0,
      cards: ["5d", "6c"],
      bestFive: ["Kh", "Qd", "Tc", "9h", "6c"],
      secondBestFive: ["Js", "8c", "7d", "6c", "5d"],
    },
    {
      seatId: 1,
      cards: ["Ah", "Th"],
      bestFive: ["Ah", "Kh", "Th", "9h", "4h"],
      secondBestFive: ["Ah", "Js", "Th", "8c", "7d"],
    },
    {
      seatId: 2,
      cards: ["2c", "2d"],
      bestFive: ["2c", "2d", "Kh", "Qd", "Tc"],
      secondBestFive: ["2c", "2d", "2s", "Js", "8c"],
    },
  ].map((reveal) => ({ ...reveal, handName: "" }));
  const buildHalf = (pot: number, board: number, seatId: number, amount: number) => ({
    pot,
    board,
    amount,
    winners: [{ seatId, amount }],
  });
  const events = [
    buildDeal({ antes: buildAmounts(20, 15, 20), bombPot: true }),
    ...[3, 4, 5].map((size) =>
      buildEvent(size - 1, "streetAdvanced", { street: "", community: FIRST_BOARD.slice(0, size) }),
    ),
    buildEvent(5, "showdown", { reveals, equities }),
    buildEvent(6, "settlement", {
      potsDistributed: [
        buildHalf(0, 0, 1, 23),
        buildHalf(0, 1, 2, 22),
        buildHalf(1, 0, 2, 5),
        buildHalf(1, 1, 2, 5),
      ],
      finalStacks: [],
      boards: [FIRST_BOARD, SECOND_BOARD],
    }),
  ];
  const seatsPublic = buildSeats([80, 0], [23, 0, "allin"], [32, 0, "allin"]);
  return applyEvents(
    buildInitialState({ stack: 100 }, { stack: 15 }, { stack: 20 }),
    events,
    buildSnapshot(6, { pot: 0, community: FIRST_BOARD, seatsPublic, ...NO_ACTOR }),
  );
}

test("two boards are dealt and paid in order, and each street has its own equity", () => {
  const keyframes = buildRunTwiceKeyframes();
  assert.deepEqual(
    keyframes.map(({ viewState: { table, winners } }) => [
      table?.board.length,
      table?.secondBoard?.length,
      table?.seats[1]?.cards?.[0],
      table?.seats[1]?.equity,
      table?.pot,
      winners?.length,
    ]),
    [
      [0, undefined, null, undefined, 55, undefined],
      [0, 0, "Ah", 0.1, 55, undefined],
      [3, 0, "Ah", 0.2, 55, undefined],
      [4, 0, "Ah", 0.3, 55, undefined],
      [5, 0, "Ah", 0.4, 55, undefined],
      [5, 0, "Ah", undefined, 27, undefined],
      [5, 0, "Ah", 0.5, 27, undefined],
      [5, 3, "Ah", 0.6, 27, undefined],
      [5, 4, "Ah", 0.7, 27, undefined],
      [5, 5, "Ah", 0.8, 27, undefined],
      [5, 5, "Ah", undefined, 0, 3],
    ],
  );
  assert.deepEqual(listChipTotals(keyframes), [135]);
  assert.deepEqual(
    listLogTexts(getLastState(keyframes)).filter((text) => /wins|^Board/.test(text)),
    [
      "Board 1",
      "P1 wins 23 (Main pot): Flush, ace high",
      "P2 wins 5 (Side pot 1): Pair of twos",
      "Board 2",
      "P2 wins 22 (Main pot): Three of a kind, twos",
      "P2 wins 5 (Side pot 1): Three of a kind, twos",
    ],
  );
});

test("no keyframe contains a board card before that card is dealt", () => {
  for (const { viewState } of buildRunTwiceKeyframes()) {
    const { board = [], secondBoard = [] } = viewState.table ?? {};
    const undealtCards = [...FIRST_BOARD.slice(board.length), ...SECOND_BOARD.slice(secondBoard.length)];
    assert.deepEqual(
      undealtCards.filter((card) => JSON.stringify(viewState).includes(`"${card}"`)),
      [],
    );
  }
});

test("two full run-outs and the call before them fit within the server's delay between hands", () => {
  const [callDurationMs, defaultNextHandDelayMs] = [600, 1500];
  const totalDurationMs = buildRunTwiceKeyframes()
    .slice(1)
    .reduce((sum, { durationMs }) => sum + durationMs, callDurationMs);
  assert.ok(
    totalDurationMs <= defaultNextHandDelayMs + 3 * SHOWDOWN_MS,
    `keyframe durations total ${totalDurationMs} ms`,
  );
});

test("only a certain result is displayed as 0% or 100%", () => {
  assert.deepEqual([0, 0.0004, 0.8126, 0.9996, 1].map(formatEquity), [
    "0%",
    "<0.1%",
    "81.3%",
    ">99.9%",
    "100%",
  ]);
});

/** The small blind is dead, and P0 folds to P2's big blind. */
function buildUncontestedState(): MatchViewState {
  const dealSnapshot = buildSnapshot(1, {
    pot: 10,
    seatsPublic: buildSeats([500, 0], [500, 0, "out"], [490, 10]),
  });
  const dealtState = getLastState(
    applyEvents(INITIAL_VIEW_STATE, [buildDeal({ smallBlindSeatId: null })], buildTurn(dealSnapshot)),
  );
  const events = [
    buildEvent(2, "actionApplied", { seatId: 0, action: "fold", amount: 0, allIn: false }),
    buildEvent(3, "settlement", {
      potsDistributed: [{ amount: 0, winners: [{ seatId: 2, amount: 0 }] }],
      finalStacks: [],
    }),
  ];
  return getLastState(applyEvents(dealtState, events, buildUncontestedSnapshot(3)));
}

const buildUncontestedSnapshot = (version: number) =>
  buildSnapshot(version, {
    pot: 0,
    seatsPublic: buildSeats([500, 0, "folded"], [500, 0, "out"], [500, 0]),
    ...NO_ACTOR,
  });

test("an award of 0 is logged as a returned big blind", () => {
  assert.equal(
    listLogTexts(buildUncontestedState()).at(-1),
    "Everyone folds, and P2 takes back the big blind",
  );
});

test("cards that are shown one at a time accumulate, and the result stays", () => {
  const showCard = (viewState: MatchViewState, version: number, card: string) =>
    getLastState(
      applyEvents(
        viewState,
        [buildEvent(version, "cardsShown", { seatId: 2, userId: "u2", cards: [card] })],
        buildUncontestedSnapshot(version),
      ),
    );
  const settledState = buildUncontestedState();
  const firstState = showCard(settledState, 4, "7c");
  assert.deepEqual(firstState.table?.seats[2]?.cards, ["7c", null]);
  assert.deepEqual(firstState.log.at(-1), { text: "P2 shows", cards: ["7c"] });
  assert.equal(firstState.winners, settledState.winners);
  assert.deepEqual(showCard(firstState, 5, "2d").table?.seats[2]?.cards, ["7c", "2d"]);
});

test("the clock counts down the time bank, and the unused time remains in it", (t) => {
  t.mock.timers.enable({ apis: ["Date"] });
  const seatsPublic = buildSeats([500, 0], [495, 5], [490, 10]);
  const initialState = buildInitialState({ timeBankMs: 20_000 }, {}, {});
  const dealtState = getLastState(
    applyEvents(initialState, [buildDeal()], buildSnapshot(1, { seatsPublic })),
  );
  assert.equal(buildTableView(ROOM, dealtState).clock?.timeBankMs, 20_000);

  const bankSnapshot = buildSnapshot(1, { seatsPublic, usingTimeBank: true, deadline: 21_000 });
  const bankState = getLastState(applyEvents(dealtState, [], bankSnapshot));
  assert.deepEqual(buildTableView(ROOM, bankState).clock, {
    endsAt: 20_000,
    totalMs: 20_000,
    timeBankMs: 20_000,
    isTimeBank: true,
  });

  t.mock.timers.tick(8000);
  const call = buildEvent(2, "actionApplied", { seatId: 0, action: "call", amount: 10, allIn: false });
  const nextState = getLastState(
    applyEvents(bankState, [call], buildSnapshot(2, { seatsPublic, actorSeatId: 1 })),
  );
  assert.equal(nextState.status?.ledger[0]?.timeBankMs, 12_000);
});
