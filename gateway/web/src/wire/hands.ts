// Code generated from felt/gateway/poker by `npm run generate`. DO NOT EDIT.

export type HandEventPage = {
  events: Array<{
  seq: number;
  handId: string;
  matchVersion: number;
  turnId: number;
  eventType: "actionApplied" | "actionRejected" | "autoAction" | "cardsShown" | "handEnded" | "handStarted" | "matchEnded" | "settlement" | "showdown" | "streetAdvanced";
  serverTime: number;
  deckSeedHash: string;
  actorUserId?: string;
  seatId?: number;
  action?: import("./rooms").ActionName;
  amount?: number;
  allIn?: boolean;
  clientActionId?: string;
  reason?: "away" | "left" | "timeout";
  code?: import("./rooms").Code;
  deckSeed?: string;
  participants?: Array<{
  seatId: number;
  userId: string;
  displayName: string;
  isBot: boolean;
  stack: number;
  holeCards?: Array<string>;
  holeCardsHash?: string;
}>;
  potIndex?: number;
  reveals?: Array<{
  seatId: number;
  cards: Array<string>;
  handName?: string;
  bestFive?: Array<string>;
  secondHandName?: string;
  secondBestFive?: Array<string>;
}>;
  potsDistributed?: Array<import("./rooms").PotAward>;
  finalStacks?: Array<import("./rooms").SeatStack>;
  returned?: import("./rooms").SeatAmount;
  boards?: Array<Array<string>>;
} & {
  before: {
  street: string;
  pot: number;
  currentBet: number;
  community: Array<string>;
  seats: Array<import("./rooms").PublicSeat>;
};
  after: {
  street: string;
  pot: number;
  currentBet: number;
  community: Array<string>;
  seats: Array<import("./rooms").PublicSeat>;
};
  sidePots: Array<import("./rooms").SidePot>;
}>;
  nextCursor: string | null;
};
export type HandStatistics = {
  handCount: number;
  players: Array<{
  userId: string;
  displayName: string;
  hands: number;
  vpip: {
  count: number;
  opportunities: number;
  rate: number | null;
};
  pfr: {
  count: number;
  opportunities: number;
  rate: number | null;
};
  threeBet: {
  count: number;
  opportunities: number;
  rate: number | null;
};
  aggression: {
  betsAndRaises: number;
  calls: number;
  factor: number | null;
};
  showdownsSeen: number;
  showdownsWon: number;
  net: number;
  netBigBlinds: number;
  allInEquityNet: number;
}>;
  chart: {
  points: Array<{
  handCount: number;
  handNumber: number;
  endedAt: number;
}>;
  series: Array<{
  userId: string;
  firstIndex: number;
  startStack: number;
  samples: Array<{
  stack: number;
  net: number;
  allInEquityNet: number;
}>;
}>;
};
  biggestPots: Array<{
  roomId: string;
  handId: string;
  handNumber: number;
  endedAt: number;
  amount: number;
  winners: Array<{
  userId: string;
  displayName: string;
  amount: number;
}>;
  userIds: Array<string>;
}>;
} & {
};
export type HandVerification = {
  ok: boolean;
  seq?: number;
  field?: string;
  file?: string;
  problem?: string;
} & {
};
export const MaxDownloaded = 100000;
export type PastHand = import("./rooms").HouseBets & {
  roomId: string;
  roomCode: string;
  matchId: string;
  handId: string;
  handNumber: number;
  startedAt: number;
  endedAt: number;
  buttonSeatId: number;
  smallBlindSeatId: number | null;
  bigBlindSeatId: number;
  smallBlind: number;
  bigBlind: number;
  deckSeedHash: string;
  participants: Array<{
  seatId: number;
  userId: string;
  displayName: string;
  isBot: boolean;
  stack: number;
  holeCards?: Array<string>;
  holeCardsHash?: string;
}>;
  deadSmallBlind?: boolean;
  posts?: Array<import("./rooms").SeatAmount>;
} & {
  deckSeed?: string;
  settlement?: {
  seedCommit: string | null;
  seedReveal: string | null;
} & {
  handId: string;
  seq: number;
  matchVersion: number;
  community: Array<string>;
  reveals: Array<{
  seatId: number;
  cards: Array<string>;
  handName?: string;
  bestFive?: Array<string>;
  secondHandName?: string;
  secondBestFive?: Array<string>;
}>;
  potsDistributed: Array<import("./rooms").PotAward>;
  finalStacks: Array<import("./rooms").SeatStack>;
  returned?: import("./rooms").SeatAmount;
  boards?: Array<Array<string>>;
  deckSeedHash: string;
  hashes: {
  manifest: string;
  events: string;
  checkpoints: string;
};
};
} & {
  contentHash: string;
  void?: boolean;
  damaged?: boolean;
  log?: unknown;
};
export type PastHandPage = {
  hands: Array<PastHand>;
  nextCursor: string | null;
};
