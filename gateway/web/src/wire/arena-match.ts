// Code generated from felt/protocol/arena by `npm run generate`. DO NOT EDIT.

export type Act = {
  seat: number;
  action: string;
  to: number;
  allIn: boolean;
  auto: boolean;
  autoReason?: AutoReason;
  speech?: string;
};
export type AutoReason = "budget_exhausted" | "cannot_raise" | "check_facing_bet" | "clamped" | "hard_stop" | "invalid_amount" | "no_action" | "nothing_to_call" | "opponent_all_in" | "retired" | "exception" | "timeout" | "unknown_action";
export type Benchmark = {
  version: number;
  bbPer100: number;
  ci95: [number, number];
  hands: number;
};
export type BenchmarkProgress = {
  plannedRuns?: number;
  cpu?: number;
  winRate: {
  samples: number;
  hands: number;
  bigBlinds: number;
  wonWon: number;
  wonHands: number;
  handsHands: number;
};
};
export const CalledAllInPoints = 10;
export const ChallengeLogLines = 100;
export type Deal = {
  button: number;
  smallBlind: number;
  bigBlind: number;
  stacks: [number, number];
  posted: [number, number];
  cards: [[string, string], [string, string]];
};
export type Decisions = {
  structure: Structure;
  verbs: string;
  amounts: Array<number>;
  autoReasons?: Array<AutoReason>;
};
export const DefaultEquitySamples = 10000;
export const DefaultEvaluationHands = 10000;
export const DefaultStructureID = "classic";
export const EndedByFold = "fold";
export const EndedByShowdown = "showdown";
export type Estimator = "aivat" | "duplicate";
export type Evaluation = {
  structureId: string;
  hands: number;
  runs: number;
  bbPer100: number;
  ci95: [number, number];
  verdict: "better" | "inconclusive" | "worse";
  inconclusive?: {
  reason: string;
  handsNeeded: number | null;
};
  estimator: Estimator;
  candidate?: Rate;
  baseline?: Rate;
  decisions: number;
  autoActions: number;
  opponentAutoActions: number;
  errors: Array<ScriptError>;
  capped: boolean;
  seed: string;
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
export type Event = Partial<Deal> & Partial<Act> & Partial<Payout> & {
  type: EventType;
  hand: number;
  street?: string;
  board?: Array<string>;
};
export type EventType = "action" | "board" | "deal" | "result";
export type HandLines = {
  n: number;
  lines: Array<string>;
};
export const HardStopFactor = 3;
export const LeadChangePoints = 8;
export const LeadPercent = 5;
export type League = {
  players: Array<string>;
  pairings: Array<Pairing>;
  ranking: Array<RankingEntry>;
  structureId: string;
  stack: number;
  hands: number;
  seed: string;
};
export type Level = {
  fromHand: number;
  smallBlind: number;
  bigBlind: number;
};
export const MaxCallDepth = 2000;
export const MaxCalledAllInPoints = 30;
export const MaxCodeBytes = 262144;
export const MaxComebackPoints = 30;
export const MaxEquitySamples = 2000000;
export const MaxErrorChars = 300;
export const MaxErrors = 20;
export const MaxEvaluationHands = 50000;
export const MaxHardStops = 3;
export const MaxLeadChangePoints = 40;
export const MaxLogChars = 200;
export const MaxLogLines = 400;
export const MaxMemoryBytes = 134217728;
export const MaxPastHands = 30;
export const MaxSpeechChars = 60;
export const MinEvaluationRuns = 2;
export type Pairing = Rate & {
  a: string;
  b: string;
  autoActions: [number, number];
};
export type Payout = {
  winner: number | null;
  pot: number;
  net: [number, number];
  stacksAfter: [number, number];
  endedBy: string;
  showing?: Array<string>;
  bestFive?: Array<Array<string>>;
};
export type RankingEntry = Rate & {
  rank: number;
  player: string;
  tiedWith: Array<string>;
};
export type Rate = {
  bbPer100: number;
  ci95: [number, number];
};
export type Replay = {
  format: number;
  events: Array<Event>;
  logs: [Array<string>, Array<string>];
};
export const ReplayFormat = 1;
export type Result = {
  winnerSeat: number | null;
  resultReason: ResultReason;
  finalStacks: [number, number];
  handsPlayed: number;
  decisions: [number, number];
  autoActions: [number, number];
  seed: string;
  errors: Array<ScriptError>;
};
export type ResultReason = "bust" | "chip_lead" | "crashed" | "draw";
export type ScriptError = {
  seat: number;
  hand: number;
  message: string;
  line: number;
  column: number;
};
export const SimulateLogLines = 200;
export const Split = 2;
export type Structure = {
  id: string;
  name: string;
  startingStack: number;
  maxHands: number;
  levels: Array<Level>;
};
