// Code generated from felt/protocol/rooms by `npm run generate`. DO NOT EDIT.

export type Ack = Envelope & {
  requestId: string;
  request: RequestType;
  ok: boolean;
  code?: Code;
  roomId?: string;
  roomCode?: string;
  matchId?: string;
  seatId?: number;
  status?: SeatStatus;
  reconnectToken?: string;
  ready?: boolean;
  seq?: number;
  matchVersion?: number;
  turnId?: number;
  buyInRange?: BuyInRange;
  handId?: string;
  community?: Array<string>;
  cards?: Array<string>;
};
export type ActionApplied = {
  seatId: number;
  action: ActionName;
  amount: number;
  allIn: boolean;
  reason?: "away" | "left" | "timeout";
};
export type ActionName = "allin" | "call" | "check" | "fold" | "raise";
export type Admission = User & {
  kind: AdmissionKind;
  amount?: number;
};
export type AdmissionDecision = Envelope & {
  roomId: string;
  roomCode: string;
  kind: AdmissionKind;
  admitted: boolean;
};
export type AdmissionKind = "join" | "rebuy" | "topUp";
export type AutoReason = "away" | "left" | "timeout";
export type BotKind = "baseline" | "montecarlo" | "solver";
export type BuyInRange = {
  min: number;
  max: number;
  default: number;
};
export type CardsShown = {
  seatId: number;
  userId: string;
  cards: Array<string>;
};
export type ChatEntry = {
  id: number;
  userId: string;
  displayName: string;
  text: string;
  sentAt: number;
};
export type ChatHistory = Envelope & {
  roomId: string;
  messages: Array<ChatEntry>;
};
export type ChatMessage = Envelope & ChatEntry & {
  roomId: string;
};
export const CloseKicked = 4001;
export const CloseReplaced = 4002;
export type Code = "ALREADY_STARTED" | "AUTH_REQUIRED" | "BAD_REQUEST" | "FORBIDDEN" | "IDEMPOTENT_REPLAY_OK" | "INSUFFICIENT_STACK" | "INTERNAL_ERROR" | "INVALID_ACTION" | "MATCH_LOCKED" | "MATCH_NOT_FOUND" | "MATCH_PAUSED" | "NOT_ALL_READY" | "NOT_IN_MATCH" | "NOT_IN_ROOM" | "NOT_OWNER" | "NOT_SEATED" | "NOT_YOUR_TURN" | "RATE_LIMITED" | "RECONNECT_EXPIRED" | "ROOM_CREATE_FAILED" | "ROOM_FULL" | "ROOM_IN_MATCH" | "ROOM_NOT_FOUND" | "ROOM_NOT_WAITING" | "SEAT_MISMATCH" | "SEAT_TAKEN" | "SESSION_EXPIRED" | "STALE_TURN" | "STALE_VERSION" | "STORAGE_UNAVAILABLE";
export const CodeAlphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
export const CodeLength = 6;
export type DealPrepared = Envelope & {
  roomId: string;
  matchId: string;
  handNumber: number;
  deckCommitment: string;
  seatIds: Array<number>;
  commitments: Array<{
  seatId: number;
  commitment: string;
}>;
};
export type EndReason = "all_left" | "owner_ended" | "tournament" | "error" | "idle" | "not_enough_players";
export type Envelope = {
  type: string;
  protocolVersion: number;
  serverTime: number;
};
export type Error = Envelope & RequestError & {
  requestId?: string;
  reason?: string;
  retryAfter?: number;
  seq?: number;
  error: RequestError;
};
export type Event = Envelope & GameIDs & {
  eventType: "actionApplied" | "actionRejected" | "autoAction" | "cardsShown" | "handEnded" | "handStarted" | "matchEnded" | "settlement" | "showdown" | "streetAdvanced";
  payload: unknown;
};
export type EventType = "actionApplied" | "actionRejected" | "autoAction" | "cardsShown" | "handEnded" | "handStarted" | "matchEnded" | "settlement" | "showdown" | "streetAdvanced";
export type GameIDs = {
  roomId: string;
  matchId: string;
  handId: string;
  stateVersion: number;
  matchVersion: number;
};
export type HandEnded = {
  void?: boolean;
};
export type HandStarted = HouseBets & {
  handNumber: number;
  buttonSeatId: number;
  smallBlind: number;
  bigBlind: number;
  smallBlindSeatId: number | null;
  bigBlindSeatId: number;
  deckSeedHash: string;
  posts?: Array<SeatAmount>;
  deckCommitment?: string;
  secrets: Array<{
  seatId: number;
  secret: string;
}>;
};
export type History = Envelope & GameIDs & {
  events: Array<Event>;
};
export type HouseBets = {
  antes?: Array<SeatAmount>;
  bigBlindAnte?: boolean;
  straddle?: SeatAmount;
  bombPot?: boolean;
};
export const KickedDuplicate = "duplicate_connection";
export const KickedExpired = "session_expired";
export const KickedLogout = "logout";
export type LedgerChange = {
  kind: "adjustment" | "blinds" | "clock" | "topUp";
  at: number;
  handNumber: number;
  pending?: boolean;
  userId?: string;
  amount?: number;
  smallBlind?: number;
  bigBlind?: number;
  actionTimeoutMs?: number;
  key?: string;
};
export type LedgerRow = {
  userId: string;
  displayName: string;
  isBot: boolean;
  seatId: number | null;
  boughtIn: number;
  stack: number;
  net: number;
  place: number;
  canRebuy: boolean;
  deciding: boolean;
  owesBigBlind?: boolean;
  waitingForBigBlind?: boolean;
  adjustment?: number;
  timeBankMs?: number;
};
export type MatchEnding = {
  reason: "all_left" | "owner_ended" | "tournament" | "error" | "idle" | "not_enough_players";
};
export type MatchState = "awaitingPlayers" | "awaitingRebuy" | "ended" | "paused" | "playing";
export const MaxActionTimeoutMs = 3600000;
export const MaxBlindLevelMs = 86400000;
export const MaxBombPotEvery = 1000;
export const MaxChatLength = 300;
export const MaxMessageBytes = 8192;
export const MaxSeats = 9;
export const MaxShowdownMs = 30000;
export const MaxStartStack = 100000000000;
export const MinActionTimeoutMs = 100;
export const MinBlindLevelMs = 1000;
export const MinSeats = 2;
export type Missed = Envelope & {
  roomId: string;
  handCount: number;
  foldCount: number;
  checkCount: number;
  stackChange: number;
  wasSatOut: boolean;
};
export type NextBlinds = {
  smallBlind: number;
  bigBlind: number;
  inMs: number;
};
export type OwnView = {
  holeCards: Array<string>;
  handName: string;
  legalActions: Array<ActionName>;
  callAmount: number;
  raiseBounds: RaiseBounds | null;
};
export type PotAward = {
  amount: number;
  winners: Array<SeatAmount>;
  pot?: number;
  board?: number;
};
export type PrivateSnapshot = PublicSnapshot & OwnView & {
};
export const ProtocolVersion = 1;
export type PublicSeat = {
  seatId: number;
  stack: number;
  committed: number;
  status: string;
};
export type PublicSnapshot = Envelope & GameIDs & {
  street: string;
  pot: number;
  currentBet: number;
  community: Array<string>;
  buttonSeatId: number;
  turnId: number;
  actorSeatId: number | null;
  deadline: number | null;
  sidePots: Array<SidePot>;
  seatsPublic: Array<PublicSeat>;
  usingTimeBank?: boolean;
};
export type RaiseBounds = {
  min: number;
  max: number;
};
export type Request = {
  type: RequestType;
  requestId: string;
  roomId?: string;
  roomCode?: string;
  matchId?: string;
  handId?: string;
  turnId?: number;
  clientActionId?: string;
  action?: ActionName;
  amount?: number;
  seatId?: number;
  seatIndex?: number;
  userId?: string;
  waitForBigBlind?: boolean;
  chooseBuyIn?: boolean;
  ready?: boolean;
  rebuy?: boolean;
  history?: boolean;
  bot?: BotKind;
  reconnectToken?: string;
  lastKnownVersion?: number;
  settings?: Record<string, number>;
  buyIn?: number;
  enabled?: boolean;
  text?: string;
  cards?: Array<string>;
  handNumber?: number;
  secret?: string;
  commitment?: string;
  nextCommitment?: string;
};
export type RequestError = {
  code: Code;
  message: string;
  retryable: boolean;
};
export type RequestType = "game.action" | "room.addBot" | "game.adjustStack" | "room.admit" | "chat.send" | "room.close" | "deal.commit" | "room.configure" | "game.configure" | "seat.confirm" | "room.create" | "game.endMatch" | "room.join" | "room.kick" | "room.leave" | "seat.lock" | "chat.mute" | "game.pause" | "game.ping" | "room.playAgain" | "game.rabbitHunt" | "room.readmit" | "game.ready" | "game.rebuy" | "session.reconnect" | "room.removeBot" | "game.resume" | "deal.reveal" | "game.runItTwice" | "game.showCards" | "seat.sitIn" | "seat.sitOut" | "game.start" | "game.straddle" | "sync.request" | "game.topUp" | "room.transfer" | "game.unready" | "room.watch";
export type Reveal = {
  seatId: number;
  cards: Array<string>;
  handName: string;
  bestFive: Array<string>;
  secondHandName?: string;
  secondBestFive?: Array<string>;
};
export type RoomNotice = Envelope & {
  roomId: string;
  paused: boolean;
  message: string;
};
export type RoomReference = {
  roomId: string;
  roomCode: string;
};
export type RoomRemoved = Envelope & {
  roomId: string;
};
export type RoomSnapshot = Envelope & {
  roomId: string;
  roomCode: string;
  stateVersion: number;
  roomState: RoomState;
  ownerId: string;
  actingOwnerId: string;
  matchId?: string;
  nextRoomCode?: string;
  minPlayers: number;
  settings: Settings;
  seats: Array<Seat>;
  removed?: Array<User>;
  earlierRooms?: Array<RoomReference>;
  muted?: Array<User>;
  admissions?: Array<Admission>;
  tournament?: TournamentReference;
};
export type RoomState = "archived" | "roomCreated" | "finalizePending" | "inMatch" | "matchBooting" | "postMatchGrace" | "readyToStart" | "seatingOpen" | "waitingReady";
export type Seat = {
  seatId: number;
  status: SeatStatus;
  userId: string;
  displayName: string;
  isBot: boolean;
  ready: boolean;
  connected: boolean;
  buyIn?: number;
  straddle?: boolean;
  runItTwice?: boolean;
};
export type SeatAmount = {
  seatId: number;
  amount: number;
};
export type SeatCommitment = {
  seatId: number;
  commitment: string;
};
export type SeatEquity = {
  seatId: number;
  equity: number;
};
export type SeatSecret = {
  seatId: number;
  secret: string;
};
export type SeatStack = {
  seatId: number;
  stack: number;
};
export type SeatStatus = "disconnected" | "empty" | "left" | "occupied" | "ready" | "reserved" | "sitout" | "pending";
export type SessionKicked = Envelope & {
  userId: string;
  reason: string;
};
export type SessionReady = Envelope & {
  userId: string;
  displayName: string;
  roomId?: string;
  roomCode?: string;
  publicUrl?: string;
  defaults: Settings;
};
export type Settings = {
  maxSeats: number;
  startStack: number;
  smallBlind: number;
  bigBlind: number;
  actionTimeoutMs: number;
  rebuys: boolean;
  blindLevelMs: number;
  showdownMs: number;
  minBuyIn: number;
  maxBuyIn: number;
  joinApproval: boolean;
  chat: boolean;
  spectators: boolean;
  ante: number;
  bigBlindAnte: boolean;
  straddle: boolean;
  runItTwice: boolean;
  bombPotEvery: number;
  timeBankMs: number;
  rabbitHunt: boolean;
};
export type Settlement = {
  potsDistributed: Array<PotAward>;
  finalStacks: Array<SeatStack>;
  returned?: SeatAmount;
  boards?: Array<Array<string>>;
};
export type Showdown = {
  reveals: Array<Reveal>;
  equities?: Array<StreetEquities>;
};
export type SidePot = {
  amount: number;
  eligibleSeatIds: Array<number>;
};
export type Status = Envelope & {
  roomId: string;
  matchId: string;
  state: "awaitingPlayers" | "awaitingRebuy" | "ended" | "paused" | "playing";
  ending: boolean;
  endReason?: "all_left" | "owner_ended" | "tournament" | "error" | "idle" | "not_enough_players";
  handNumber: number;
  smallBlind: number;
  bigBlind: number;
  nextBlinds?: NextBlinds;
  ledger: Array<LedgerRow>;
  transfers: Array<{
  fromUserId: string;
  toUserId: string;
  amount: number;
}>;
  changes?: Array<{
  kind: "adjustment" | "blinds" | "clock" | "topUp";
  at: number;
  handNumber: number;
  pending?: boolean;
  userId?: string;
  amount?: number;
  smallBlind?: number;
  bigBlind?: number;
  actionTimeoutMs?: number;
  key?: string;
}>;
};
export type StreetAdvanced = {
  street: string;
  community: Array<string>;
};
export type StreetEquities = {
  board: number;
  street: string;
  seats: Array<SeatEquity>;
};
export type TournamentReference = {
  code: string;
  tableNumber: number;
};
export type TournamentSeated = Envelope & {
  code: string;
  tableNumber: number;
  roomId: string;
  roomCode: string;
  seatId: number;
  reconnectToken: string;
};
export type Transfer = {
  fromUserId: string;
  toUserId: string;
  amount: number;
};
export const TypeAck = "ack";
export const TypeAdmission = "room.admission";
export const TypeChatHistory = "chat.history";
export const TypeChatMessage = "chat.message";
export const TypeDealPrepared = "deal.prepared";
export const TypeError = "game.error";
export const TypeEvent = "game.event";
export const TypeHistory = "game.history";
export const TypeMissed = "game.missed";
export const TypePrivateSnapshot = "game.snapshot.private";
export const TypePublicSnapshot = "game.snapshot.public";
export const TypeRoomNotice = "room.notice";
export const TypeRoomRemoved = "room.removed";
export const TypeRoomSnapshot = "room.snapshot";
export const TypeSessionKicked = "session.kicked";
export const TypeSessionReady = "session.ready";
export const TypeStatus = "game.status";
export const TypeTournamentSeated = "tournament.seated";
export type User = {
  userId: string;
  displayName: string;
};
