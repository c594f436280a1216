// Builders of server messages, for states that a shuffled deck rarely produces.
import type { GameEvent, ServerMessage } from "../src/rooms/net/messages";
import type * as wire from "../src/wire/rooms";

export const NAMES = [
  "Ana",
  "Maximilian Featherstone",
  "德州扑克高手小王子殿下",
  "Александра Петровна",
  "عبد الرحمن",
  "<b>Bo</b>",
  "WWWWWWWWWWWWWWWWWWWWWWWW",
  "🦊 さくら",
  "Monte Carlo",
];

export const SETTINGS: wire.Settings = {
  maxSeats: 9,
  startStack: 500,
  smallBlind: 5,
  bigBlind: 10,
  actionTimeoutMs: 30_000,
  rebuys: false,
  blindLevelMs: 0,
  showdownMs: 0,
  minBuyIn: 500,
  maxBuyIn: 500,
  joinApproval: false,
  chat: true,
  spectators: true,
  ante: 0,
  bigBlindAnte: false,
  straddle: false,
  runItTwice: false,
  bombPotEvery: 0,
  timeBankMs: 0,
  rabbitHunt: false,
};

export const buildEnvelope = <Type extends string>(type: Type) => ({
  type,
  protocolVersion: 1,
  serverTime: 1000,
});

const buildGameIds = (version: number, hand: number): wire.GameIDs => ({
  roomId: "r_a",
  matchId: "m_a",
  handId: `h_a_${hand}`,
  stateVersion: version,
  matchVersion: version,
});

/** Builds a room snapshot in which user "u0" has seat 0 and is the host. */
export function buildRoom(seatCount: number, overrides: Partial<wire.RoomSnapshot> = {}) {
  const seats = NAMES.slice(0, seatCount).map(
    (displayName, seatId): wire.Seat => ({
      seatId,
      displayName,
      userId: `u${seatId}`,
      status: "occupied",
      isBot: seatId === 8,
      ready: seatId % 2 === 0,
      connected: true,
    }),
  );
  const defaults: wire.RoomSnapshot = {
    ...buildEnvelope("room.snapshot"),
    roomId: "r_a",
    roomCode: "AB3K9M",
    stateVersion: 1,
    roomState: "waitingReady",
    ownerId: "u0",
    actingOwnerId: "u0",
    minPlayers: 2,
    settings: SETTINGS,
    seats,
  };
  return { ...defaults, ...overrides, type: "room.snapshot" } satisfies ServerMessage;
}

/** Builds public seats from [stack, committed, status] tuples. */
export const buildSeats = (...rows: [number, number, string?][]): wire.PublicSeat[] =>
  rows.map(([stack, committed, status = "active"], seatId) => ({ seatId, stack, committed, status }));

/** Builds a heads-up snapshot with the blinds posted, then applies `overrides`. */
export function buildSnapshot(version: number, overrides: Partial<wire.PublicSnapshot> = {}, hand = 1) {
  return {
    ...buildEnvelope("game.snapshot.public"),
    ...buildGameIds(version, hand),
    street: "preflop",
    pot: 15,
    currentBet: 10,
    community: [],
    buttonSeatId: 0,
    turnId: version,
    actorSeatId: 0,
    deadline: 25_000,
    sidePots: [],
    seatsPublic: buildSeats([495, 5], [490, 10]),
    ...overrides,
    type: "game.snapshot.public",
  } satisfies ServerMessage;
}

/** Builds seat 0's private snapshot on its turn. */
export function buildTurn(table: wire.PublicSnapshot, overrides: Partial<wire.PrivateSnapshot> = {}) {
  return {
    ...table,
    holeCards: ["Ah", "Th"],
    handName: "High card, ace",
    legalActions: ["fold", "call", "raise", "allin"],
    callAmount: 5,
    raiseBounds: { min: 20, max: 500 },
    ...overrides,
    type: "game.snapshot.private",
  } satisfies ServerMessage;
}

export function buildEvent<Type extends wire.EventType>(
  version: number,
  eventType: Type,
  payload: (GameEvent & { eventType: Type })["payload"],
  hand = 1,
) {
  return {
    ...buildEnvelope("game.event"),
    ...buildGameIds(version, hand),
    eventType,
    payload,
  } as ServerMessage & GameEvent;
}

export function buildStatus(seatCount: number) {
  const ledger = buildRoom(seatCount).seats.map(({ userId, displayName, isBot, seatId }): wire.LedgerRow => {
    const net = (seatCount - 1 - 2 * seatId) * 55;
    return {
      userId,
      displayName,
      isBot,
      seatId,
      boughtIn: 500,
      stack: 500 + net,
      net,
      place: seatId + 1,
      canRebuy: false,
      deciding: false,
    };
  });
  return {
    ...buildEnvelope("game.status"),
    roomId: "r_a",
    matchId: "m_a",
    state: "playing",
    ending: false,
    handNumber: 128,
    smallBlind: 5,
    bigBlind: 10,
    nextBlinds: { smallBlind: 10, bigBlind: 20, inMs: 1_200_000 },
    ledger,
    transfers: [],
  } satisfies ServerMessage;
}
