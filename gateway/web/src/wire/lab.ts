// Code generated from felt/protocol/lab by `npm run generate`. DO NOT EDIT.

export type ActionResponse = {
  type: MessageType;
  requestId: string;
  reason?: Rejection;
  message?: string;
};
export type AdjustedScore = {
  bbPer100: [number, number];
  ci95: [number, number] | null;
  verdicts: ["better" | "inconclusive" | "worse", "better" | "inconclusive" | "worse"];
};
export const BigBlind = 100;
export type Bot = {
  id: string;
  name: string;
  strategy: string;
  tableId: string | null;
  seat: number | null;
  connected: boolean;
  record: BotRecord;
};
export type BotInfo = {
  botId: string;
  name: string;
  strategy: string;
  house: boolean;
};
export type BotList = {
  bots: Array<Bot>;
  wsUrl: string;
};
export type BotRecord = {
  matches: number;
  hands: number;
  net: number;
  bbPer100: number;
};
export type BotToken = {
  token: string;
  wsUrl: string;
};
export type Bounds = {
  min: number;
  max: number;
};
export type ChangedBot = {
  bot: Bot;
};
export type ChangedTable = {
  table: Table;
};
export type Chips = {
  seat: number;
  stack: number;
  contribution: number;
  total: number;
};
export const CloseReplaced = 4002;
export const CloseRevoked = 4001;
export const CloseTableClosed = 4004;
export type CreatedBot = BotToken & {
  bot: Bot;
};
export const DefaultHands = 100;
export type Ending = "bot_away" | "owner_stopped" | "complete" | "server_error" | "server_restarted";
export type ErrorCode = "hello_required" | "malformed_message" | "read_only" | "session_replaced" | "token_revoked" | "unknown_type" | "unsupported_protocol";
export type ErrorMessage = {
  type: MessageType;
  reason: ErrorCode;
  message: string;
};
export type HandResult = PlayedHand & {
  type: MessageType;
  matchId: string;
};
export type HandStep = {
  street: string;
  seat: number;
  kind: StepKind;
  amount: number;
  timeout?: boolean;
};
export type Hero = Chips & {
  cards: [string, string];
};
export type Legal = {
  fold: boolean;
  check: boolean;
  call: number | null;
  raiseTo: Bounds | null;
};
export type LiveHand = OpenHand & {
  seats: [Chips, Chips];
  expiresAt: number | null;
};
export type Match = {
  id: string;
  tableId: string;
  bots: [BotInfo, BotInfo];
  handCount: number;
  paceMs: number;
  startedAt: number;
  endedAt: number;
  ending: Ending;
  totals: Totals;
};
export type MatchFinished = Score & {
  type: MessageType;
  tableId: string;
  matchId: string;
  ending: Ending;
};
export type MatchReport = Score & {
  matchId: string;
  tableId: string;
  state: MatchState;
  ending?: Ending;
  bots: [BotInfo, BotInfo];
  hands: number;
  paceMs: number;
  startedAt: number;
  endedAt?: number;
};
export type MatchResult = MatchReport & {
  inconclusive?: {
  reason: string;
  handsNeeded: number | null;
};
  reportSeat: number;
  report?: {
  total: {
  hands: number;
  bigBlinds: number;
  bbPer100: number;
  ci95: [number, number] | null;
};
  byPosition: {
  button: {
  hands: number;
  bigBlinds: number;
  bbPer100: number;
  ci95: [number, number] | null;
};
  bigBlind: {
  hands: number;
  bigBlinds: number;
  bbPer100: number;
  ci95: [number, number] | null;
};
};
  byStreet: {
  preflop: {
  hands: number;
  bigBlinds: number;
  bbPer100: number;
  ci95: [number, number] | null;
};
  flop: {
  hands: number;
  bigBlinds: number;
  bbPer100: number;
  ci95: [number, number] | null;
};
  turn: {
  hands: number;
  bigBlinds: number;
  bbPer100: number;
  ci95: [number, number] | null;
};
  river: {
  hands: number;
  bigBlinds: number;
  bbPer100: number;
  ci95: [number, number] | null;
};
};
  byShowdown: {
  showdown: {
  hands: number;
  bigBlinds: number;
  bbPer100: number;
  ci95: [number, number] | null;
};
  folded: {
  hands: number;
  bigBlinds: number;
  bbPer100: number;
  ci95: [number, number] | null;
};
  opponentFolded: {
  hands: number;
  bigBlinds: number;
  bbPer100: number;
  ci95: [number, number] | null;
};
};
  frequencies: Array<{
  name: "bet" | "continuationBet" | "foldToBet" | "foldToOpen" | "foldToThreeBet" | "open" | "openFold" | "raiseBet" | "threeBet";
  street: string;
  size?: "large" | "medium" | "small";
  opportunities: number;
  frequency: number;
  solver: number | null;
  leakRank?: number;
}>;
  worstHands: Array<{
  hand: number;
  bigBlinds: number;
  position: string;
  cards: Array<string>;
  opponentCards: Array<string>;
  board: Array<string>;
  actions: Array<string>;
}>;
  cpu?: {
  meanMs: number;
  maxMs: number;
};
  matchWin?: {
  probability: number;
  ci95: [number, number];
  matches: number;
};
};
};
export type MatchStarted = {
  type: MessageType;
  tableId: string;
  matchId: string;
  hands: number;
  seat: number;
};
export type MatchState = "finished" | "running" | "stopped" | "waiting";
export const MaxBotName = 40;
export const MaxBotsPerAccount = 20;
export const MaxHands = 100000;
export const MaxMessageBytes = 4096;
export const MaxPaceMs = 10000;
export const MaxSpectators = 500;
export const MaxStrategy = 500;
export const MaxTables = 2000;
export const MaxTablesPerAccount = 5;
export type MessageType = "session.accepted" | "error" | "hand.result" | "hello" | "match.finished" | "match.started" | "action.received" | "action.rejected" | "action.request" | "seat.assigned" | "seat.released" | "table.snapshot" | "action.submit";
export type OpenHand = {
  hand: number;
  button: number;
  actor: number;
  street: string;
  board: Array<string>;
  pot: number;
  bigBlind: number;
  history: Array<HandStep>;
};
export type Opponent = "baseline" | "montecarlo" | "open" | "solver";
export type OwnCards = {
  seat: number;
  cards: [string, string];
};
export type PlayedHand = {
  hand: number;
  button: number;
  board: Array<string>;
  pot: number;
  net: [number, number];
  reveals: Array<RevealedHand>;
  own?: OwnCards;
  history: Array<HandStep>;
};
export type PlayedHandPage = {
  hands: Array<PlayedHand>;
  nextCursor: string | null;
};
export const Protocol = "lab-v1";
export type Rejection = "bot_not_seated" | "deadline_exceeded" | "illegal_action" | "request_closed";
export type ReportPage = {
  matches: Array<MatchReport>;
  nextCursor: string | null;
};
export type Request = {
  type: MessageType;
  protocol: string;
  tableId: string;
  matchId: string;
  requestId: string;
  expiresAt: number;
  state: State;
};
export type RevealedHand = OwnCards & {
  handName: string;
  bestFive: [string, string, string, string, string];
};
export type Score = {
  handsPlayed: number;
  net: [number, number];
  bbPer100: [number, number];
  ci95: [number, number] | null;
  verdicts: ["better" | "inconclusive" | "worse", "better" | "inconclusive" | "worse"];
  timeouts: [number, number];
  allInAdjusted?: AdjustedScore;
};
export type SeatAssignment = {
  type: MessageType;
  protocol: string;
  botId: string;
  tableId: string | null;
  seat: number | null;
};
export const SmallBlind = 50;
export type Snapshot = {
  type: MessageType;
  serverTime: number;
  table: Table;
  match: MatchReport | null;
  hand: LiveHand | null;
  lastHand: PlayedHand | null;
};
export const StartStack = 10000;
export type State = OpenHand & {
  hero: Hero;
  opponent: Chips;
  legal: Legal;
};
export type StepKind = "big_blind" | "call" | "check" | "fold" | "raise_to" | "small_blind";
export type Submission = {
  requestId: string;
  kind: StepKind;
  amount: number;
  invalidReason: string;
};
export type Table = {
  id: string;
  state: TableState;
  opponent: Opponent;
  fixed: boolean;
  mine?: boolean;
  matchId: string | null;
  seats: [TableSeat, TableSeat];
};
export type TableList = {
  tables: Array<Table>;
};
export type TableSeat = {
  seat: number;
  botId: string | null;
  name: string | null;
  strategy: string;
  house: boolean;
  connected: boolean;
};
export type TableState = "idle" | "running" | "waiting";
export type Totals = {
  net: number;
  timeouts: [number, number];
  rate: {
  samples: number;
  hands: number;
  bigBlinds: number;
  wonWon: number;
  wonHands: number;
  handsHands: number;
};
  adjustedRate: {
  samples: number;
  hands: number;
  bigBlinds: number;
  wonWon: number;
  wonHands: number;
  handsHands: number;
};
};
