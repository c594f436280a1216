// Code generated from felt/protocol/tournament by `npm run generate`. DO NOT EDIT.

export type Attendance = {
  away?: boolean;
  sittingOut?: boolean;
};
export type Clock = {
  levelIndex: number;
  break?: boolean;
  remainingMs: number;
  at: number;
};
export type Command = {
  kind: CommandKind;
  user: import("./rooms").User;
  targetUserId?: string;
  enabled?: boolean;
  botCount?: number;
  bot?: import("./rooms").BotKind;
};
export type CommandKind = "bots" | "cancel" | "mute" | "pause" | "register" | "remove" | "resume" | "split" | "start" | "unregister";
export type Directive = {
  control: TableControl;
  room: import("./rooms").RoomReference;
  settings: import("./rooms").Settings;
  seats: Array<SeatAssignment>;
};
export type Entrant = {
  userId: string;
  name: string;
  bot?: import("./rooms").BotKind;
  stack: number;
  reentries?: number;
  seatingId?: number;
  stackBeforeHand?: number;
  elimination?: number;
  tied?: boolean;
  removed?: boolean;
  muted?: boolean;
  agreesToSplit?: boolean;
  prize?: number;
};
export type EntrantView = {
  userId: string;
  displayName: string;
  isBot?: boolean;
  stack: number;
  place: number | null;
  rank: number;
  playing: boolean;
  removed?: boolean;
  muted?: boolean;
  entryCount: number;
  canReenter?: boolean;
  prize?: number;
  tableNumber?: number;
  roomCode?: string;
};
export type Error = {
  code: ErrorCode;
  message: string;
  field?: string;
};
export type ErrorCode = "entrant_removed" | "tournament_full" | "bad_request" | "no_reentry" | "no_split" | "not_director" | "not_entrant" | "tournament_not_found" | "registration_closed" | "too_few_entrants" | "too_many_tables" | "too_many_tournaments" | "service_unavailable" | "wrong_tournament_state";
export const IdleTimeoutMs = 2592000000;
export type Level = {
  smallBlind: number;
  bigBlind: number;
  ante?: number;
  durationMs?: number;
  breakMs?: number;
};
export const MaxEntrants = 1000;
export const MaxNameLength = 60;
export const MinEntrants = 2;
export type Page = {
  offset: number;
  limit: number;
};
export type Payout = {
  place: number;
  percent: number;
  amount: number;
};
export type ReaderState = {
  me?: EntrantView;
  serverTime: number;
  publicUrl?: string;
};
export type Record = {
  code: string;
  name: string;
  director: import("./rooms").User;
  settings: Settings;
  tokenSecret: string;
  state: State;
  since: number;
  startedAt?: number;
  clock: Clock;
  entrants: Array<Entrant>;
  removedUserIds?: Array<string>;
  tables?: Array<Table | null>;
  closingTables?: Array<Table | null>;
  rooms?: Array<import("./rooms").RoomReference>;
  seatingCount?: number;
  moveCount?: number;
  eliminationCount?: number;
  lastEliminationAt?: number;
  split?: boolean;
};
export type Report = {
  code: string;
  room: import("./rooms").RoomReference;
  epoch: number;
  handNumber: number;
  bigBlindSeat: number;
  playing?: boolean;
  ended?: boolean;
  stacks: Array<StackReport>;
};
export type Response = ReaderState & {
  tournament: View;
};
export type SeatAssignment = Attendance & {
  seat: number;
  seatingId: number;
  userId: string;
  name: string;
  bot?: import("./rooms").BotKind;
  stack: number;
  reconnectToken?: string;
  muted?: boolean;
};
export type Settings = {
  startStack?: number;
  seatsPerTable?: number;
  blindLevelMs?: number;
  actionTimeoutMs?: number;
  timeBankMs?: number;
  showdownMs?: number;
  structure?: Structure;
  levels?: Array<Level>;
  bigBlindAnte?: boolean;
  breakEveryLevels?: number;
  breakMs?: number;
  lateRegistrationLevels?: number;
  maxReentries?: number;
  buyIn?: number;
  payouts?: Array<number>;
  chat?: boolean;
  spectators?: boolean;
};
export type SplitShare = {
  userId: string;
  displayName: string;
  amount: number;
  agreed: boolean;
};
export type StackReport = Attendance & {
  seatingId: number;
  stack: number;
  stackBeforeHand: number;
};
export type State = "cancelled" | "finished" | "paused" | "registering" | "running";
export type Structure = "deep" | "standard" | "turbo";
export type Table = {
  number: number;
  seats: [number, number, number, number, number, number, number, number, number];
  handLimit: number;
  bigBlindSeat: number;
};
export type TableControl = {
  code: string;
  tableNumber: number;
  epoch: number;
  serial: number;
  handLimit: number;
  paused?: boolean;
  closed?: boolean;
};
export type TableView = {
  roomId: string;
  roomCode: string;
  number: number;
  playerCount: number;
};
export type Tournament = Record & {
  Revision: number;
};
export type Transfer = {
  fromUserId: string;
  fromName: string;
  toUserId: string;
  toName: string;
  amount: number;
};
export type View = {
  code: string;
  name: string;
  state: State;
  director: import("./rooms").User;
  settings: Settings;
  startedAt?: number;
  endedAt?: number;
  level: number;
  levels: Array<Level>;
  clockAt: number;
  remainingMs: number;
  nextBreakInMs: number | null;
  onBreak: boolean;
  handForHand: boolean;
  registrationOpen: boolean;
  entrantCount: number;
  entryCount: number;
  playersLeft: number;
  tableCount: number;
  chipsIssued: number;
  averageStack: number;
  prizePool: number;
  paidPlaces: number;
  split?: Array<SplitShare>;
  wasSplit?: boolean;
  entrants: Array<EntrantView>;
  tables: Array<TableView>;
  rooms: Array<import("./rooms").RoomReference>;
  payouts: Array<Payout>;
  transfers: Array<Transfer>;
};
