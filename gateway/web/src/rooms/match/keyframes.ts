// Converts a batch of events and its snapshot to timed keyframes.
import { applyStep } from "../../hand/apply-step";
import { buildResyncLines, describeStep, type LogLine } from "../../hand/describe";
import type { Step } from "../../hand/steps";
import { listWinners } from "../../hand/winners";
import type { TableView } from "../../table/view";
import type { HandStarted, RoomSnapshot } from "../../wire/rooms";
import type { GameEvent } from "../net/messages";
import { buildSnapshotView } from "./snapshot-view";
import { buildForcedBetSteps, convertEventsToSteps, formatHandTitle, getAnte } from "./steps";
import { t } from "./strings";
import { chargeTimeBank } from "./time-bank";
import type { Update } from "./versions";
import type { Keyframe, MatchViewState } from "./view-state";

/**
 * The `showdownMs` setting of new rooms. The server's pause covers the durations below, so they consume no turn
 * time.
 */
export const SHOWDOWN_MS = 3900;

const DURATION_MS = {
  bombPot: 1000,
  action: 600,
  reveal: 800,
  revealWithEquities: 1400,
  flopOrTurn: 1300,
  river: 600,
  uncontestedAward: 900,
  showdownAward: 4000,
  firstBoardAward: 1400,
  secondBoardStart: 700,
  secondBoardAward: 2700,
  show: 2000,
};
const MAX_LOG_LINES = 600;

export const VOID_HAND: LogLine = { text: t("voidHand"), kind: "auto" };

const appendLogLines = (log: LogLine[], lines: LogLine[]) =>
  lines.length === 0 ? log : [...log, ...lines].slice(-MAX_LOG_LINES);

/** `view` is the table state before `step`. */
function getStepDurationMs(step: Step, view?: TableView): number {
  switch (step.kind) {
    case "action":
    case "show":
      return DURATION_MS[step.kind];
    case "reveal":
      return step.equities ? DURATION_MS.revealWithEquities : DURATION_MS.reveal;
    case "board":
      if (step.boardIndex && step.cards.length === view?.secondBoard?.length)
        return DURATION_MS.secondBoardStart;
      return step.cards.length === 5 ? DURATION_MS.river : DURATION_MS.flopOrTurn;
    case "award":
      if (step.boardIndex === undefined)
        return step.shown?.length ? DURATION_MS.showdownAward : DURATION_MS.uncontestedAward;
      return step.boardIndex === 0 ? DURATION_MS.firstBoardAward : DURATION_MS.secondBoardAward;
    default:
      return 0;
  }
}

/** Returns the keyframes from `viewState` to `update.snapshot`. The last keyframe is built from the snapshot. */
export function buildKeyframes(
  viewState: MatchViewState,
  update: Update,
  room: RoomSnapshot,
  ownSeatId?: number,
): Keyframe[] {
  const { snapshot, events } = update;
  const keyframes: Keyframe[] = [];
  const hasTurnEnded = events.length > 0 && !snapshot.usingTimeBank;
  let current = hasTurnEnded ? { ...viewState, status: chargeTimeBank(viewState) } : viewState;

  // One update may end a hand and start the next.
  for (const handId of new Set([...events.map((event) => event.handId), snapshot.handId])) {
    const handEvents = events.filter((event) => event.handId === handId);
    if (current.table?.handKey !== handId) {
      if (handId !== snapshot.handId) continue;
      const start = handEvents.find((event) => event.eventType === "handStarted")?.payload;
      const table = buildSnapshotView(snapshot, room, ownSeatId);
      current = startHand(
        current,
        start ? buildPreDealView(table, start, handEvents, viewState, room) : table,
        room,
        start,
      );
      if (start?.bombPot && update.isComplete)
        keyframes.push({ viewState: current, durationMs: DURATION_MS.bombPot });
    }
    for (const step of convertEventsToSteps(handEvents)) {
      const durationMs = getStepDurationMs(step, current.table);
      current = applyStepToState(current, step);
      // After a version gap the intermediate states would be incorrect, so the steps are only logged.
      if (update.isComplete) keyframes.push({ viewState: current, durationMs });
    }
    if (handEvents.some((event) => event.eventType === "handEnded" && event.payload.void)) {
      current = { ...current, log: appendLogLines(current.log, [VOID_HAND]) };
    }
  }

  // The snapshot replaces the last step's keyframe, and inherits its duration only if that step ended the hand.
  const last = keyframes.at(-1)?.viewState.table?.handKey === snapshot.handId ? keyframes.pop() : undefined;
  const eventView =
    update.isComplete || current.winners ? current.table : current.table && clearTags(current.table);
  const table = buildSnapshotView(snapshot, room, ownSeatId, eventView);
  const finalState: MatchViewState = { ...current, table };
  if (!update.isComplete) finalState.log = appendLogLines(current.log, buildResyncLines(table));
  if (snapshot.turnId !== viewState.turn?.turnId || snapshot.actorSeatId !== ownSeatId)
    finalState.turn = undefined;
  if ("holeCards" in snapshot) finalState.turn = snapshot.legalActions.length > 0 ? snapshot : undefined;
  return [
    ...keyframes,
    { viewState: finalState, durationMs: finalState.winners ? (last?.durationMs ?? 0) : 0 },
  ];
}

/** Returns the index of the last hand heading in `log`, or 0. */
export const findLastHandIndex = (log: LogLine[]): number =>
  Math.max(
    0,
    log.findLastIndex((line) => line.kind === "heading"),
  );

/** Rebuilds the current hand's log lines from its complete `events`, after a version gap. */
export function rebuildLog(
  viewState: MatchViewState,
  events: GameEvent[],
  room: RoomSnapshot,
): MatchViewState {
  const [start] = events;
  if (start?.eventType !== "handStarted" || start.handId !== viewState.table?.handKey) return viewState;
  const truncatedState = { ...viewState, log: viewState.log.slice(0, findLastHandIndex(viewState.log)) };
  const startState = startHand(
    truncatedState,
    buildPreDealView(viewState.table, start.payload, events, viewState, room),
    room,
    start.payload,
  );
  const { log } = convertEventsToSteps(events).reduce(applyStepToState, startState);
  return { ...viewState, log, table: { ...viewState.table, isBombPot: start.payload.bombPot } };
}

/**
 * Resets `table`, the state after `events`, to its state before the forced bets of `deal`. If these put all players
 * all-in, the hand's first snapshot already contains the result, which must not be displayed early.
 */
function buildPreDealView(
  table: TableView,
  deal: HandStarted,
  events: GameEvent[],
  previous: MatchViewState,
  room: RoomSnapshot,
): TableView {
  // Once bets have been collected, the snapshot no longer has them. The ledger has the stacks from before the hand.
  const hasAllBets = table.pot > 0 && (table.board.length === 0 || (deal.bombPot && events.length <= 2));
  const seats = table.seats.map((seat) => {
    const ledgerRow = previous.status?.ledger.find((row) => row.seatId === seat.id);
    const stack = hasAllBets
      ? seat.stack + (seat.bet ?? 0) + getAnte(deal, seat.id)
      : (ledgerRow?.stack ?? room.settings.startStack);
    // A seat that has folded since the deal is dimmed too, but has an action.
    const isDealtIn =
      !seat.dimmed || events.some(({ payload }) => "action" in payload && payload.seatId === seat.id);
    const cards = isDealtIn ? [null, null] : [];
    return {
      ...seat,
      stack,
      bet: 0,
      dimmed: !isDealtIn,
      tag: undefined,
      cards: seat.cards?.[0] ? seat.cards : cards,
    };
  });
  return { ...table, seats, board: [], pot: 0, pots: undefined, actorSeat: undefined, clock: undefined };
}

const clearTags = (table: TableView): TableView => ({
  ...table,
  seats: table.seats.map((seat) => ({ ...seat, tag: undefined })),
});

function applyStepToState(viewState: MatchViewState, step: Step): MatchViewState {
  if (!viewState.table) return viewState;
  const nextState: MatchViewState = {
    ...viewState,
    table: { ...applyStep(viewState.table, step), actorSeat: undefined, clock: undefined },
    turn: undefined,
    log: appendLogLines(viewState.log, describeStep(viewState.table, step)),
  };
  if (step.kind !== "award") return nextState;
  const winners = listWinners(viewState.table, step);
  return step.boardIndex === 0
    ? { ...nextState, firstBoardWinners: winners }
    : { ...nextState, winners: [...(viewState.firstBoardWinners ?? []), ...winners] };
}

/** Returns the initial state of a hand. `start` is undefined if the client joined mid-hand. */
function startHand(
  viewState: MatchViewState,
  table: TableView,
  room: RoomSnapshot,
  start?: HandStarted,
): MatchViewState {
  const userIds = Object.fromEntries(room.seats.map((seat) => [seat.seatId, seat.userId]));
  const initialState: MatchViewState = {
    ...viewState,
    table,
    userIds,
    ledgerPredatesHand: start !== undefined || table.pot > 0,
    turn: undefined,
    winners: undefined,
    firstBoardWinners: undefined,
  };
  if (!start)
    return {
      ...initialState,
      log: appendLogLines(viewState.log, table.pot > 0 ? [{ text: t("handInPlay"), kind: "heading" }] : []),
    };

  const log = appendLogLines(viewState.log, [{ text: formatHandTitle(start), kind: "heading" }]);
  // The server sends no `game.status` with a deal, so these fields are copied from `start`.
  const { handNumber, smallBlind, bigBlind } = start;
  const status = viewState.status && { ...viewState.status, handNumber, smallBlind, bigBlind };
  return buildForcedBetSteps(start, table.seats).reduce(applyStepToState, { ...initialState, status, log });
}
