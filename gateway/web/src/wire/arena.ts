// Code generated from felt/actors/arena/service by `npm run generate`. DO NOT EDIT.

export type AgentContext = Catalog & {
  player: Player;
  code: Version | null;
  standing: Standing;
  cooldown: Cooldown;
};
export type ArenaInfo = Catalog & {
  tiers: Array<{
  name: string;
  fromScore: number;
}>;
  cooldownMs: number;
  benchmarkHands: number;
  benchmarkCpuMs: number;
};
export type Catalog = {
  structures: Array<import("./arena-match").Structure>;
  trainingBots: Array<TrainingBot>;
  guideUrl: string;
};
export type Challenge = Report & {
  match: Match;
  player: Player;
  replayUrl: string;
  agentJsonUrl: string;
};
export type ChallengeRequest = {
  opponentPlayerId?: string;
  randomOpponent?: boolean;
  structureId?: string;
};
export type Cooldown = {
  readyInMs: number;
};
export type CreatePlayerRequest = {
  name: string;
  isPublic?: boolean;
};
export type CreatedPlayer = NewKey & {
  player: Player;
};
export type DeletedVersion = {
  version: number;
};
export type EvaluateRequest = {
  code?: string;
  version?: number;
  opponentId?: string;
  opponentVersion?: number;
  baselineVersion?: number;
  structureId?: string;
  hands?: number;
  seed?: string;
};
export type LeaderboardRow = Profile & {
  rank: number;
  playerUrlId: string;
  playerName: string;
  ownerDisplayName: string;
};
export type Match = {
  urlId: string;
  structureId: string;
  challenger: MatchSide;
  defender: MatchSide;
  winnerSeat: number | null;
  resultReason: import("./arena-match").ResultReason;
  handsPlayed: number;
  rated: boolean;
  repeats: number;
  excitementScore: number;
  createdAt: string;
};
export type MatchList = {
  matches: Array<Match>;
  hasMore: boolean;
};
export type MatchLog = {
  hands?: Array<import("./arena-match").HandLines>;
  replay?: import("./arena-match").Replay;
};
export type MatchSide = {
  urlId: string;
  name: string;
  styleSeed: number;
  codeVersion: number;
  eloBefore: number;
  eloAfter: number;
  rankScoreBefore: number;
  rankScoreAfter: number;
};
export type NewKey = {
  key: string;
  guideUrl: string;
};
export type OpponentList = {
  opponents: Array<Player>;
};
export type Player = Profile & {
  id: string;
  urlId: string;
  ownerDisplayName: string;
  name: string;
  signature: string;
  appearanceSvg?: string;
  submittedBy: string | null;
  isActive: boolean;
  isPublic: boolean;
  botId: string | null;
  rankPoints: number;
  placementRemaining: number;
  createdAt: string;
};
export type PlayerList = {
  players: Array<Player>;
};
export type PlayerPage = {
  player: Player;
  standing: Standing;
  mine: boolean;
  ratingHistory: Array<RatingPoint>;
  versions: Array<PublicVersion>;
};
export type Profile = {
  wins: number;
  losses: number;
  draws: number;
} & {
  styleSeed: number;
  styleType: string;
  appearanceUrl: string;
  codeVersion: number;
  isBot: boolean;
  elo: number;
  matchesPlayed: number;
  winRate: number;
  excitementScore: number;
  rankScore: number;
  rankTier: string;
  rankDivision: number;
  benchmark: import("./arena-match").Benchmark | null;
};
export type PublicVersion = {
  wins: number;
  losses: number;
  draws: number;
} & {
  version: number;
  submittedBy: string;
  createdAt: string;
  benchmark: import("./arena-match").Benchmark | null;
};
export type PublishRequest = {
  code: string;
  submittedBy: string;
  notes?: string;
};
export type Published = {
  player: Player;
  version: number;
};
export type RatingPoint = MatchSide & {
  matchUrlId: string;
  createdAt: string;
};
export type Report = {
  result: import("./arena-match").Result;
  myLogs: Array<string>;
  review: Review;
};
export type Review = {
  autoReasons: Record<string, number>;
  tendencies: [Tendencies, Tendencies];
  worstHands: Array<import("./arena-match").HandLines>;
};
export type SimulateRequest = {
  code?: string;
  opponentId?: string;
  structureId?: string;
  seed?: string;
  replay?: string;
};
export type Simulation = Report & MatchLog & {
  opponentId: string;
};
export type Standing = {
  rank: number | null;
  totalPublic: number;
};
export type StoredMatch = MatchLog & {
  match: Match;
  result: import("./arena-match").Result;
};
export type Tendencies = {
  facingBet: Record<string, Record<string, number>>;
  nothingOwed: Record<string, Record<string, number>>;
  netAtShowdown: number;
  netByFolds: number;
};
export type TrainingBot = {
  id: string;
  urlId: string;
  name: string;
  style: string;
  description: string;
};
export type UpdatePlayerRequest = {
  name?: string;
  signature?: string;
  isPublic?: boolean;
  isActive?: boolean;
};
export type UpdatedPlayer = {
  player: Player;
};
export type Version = PublicVersion & {
  notes: string;
  code: string;
};
export type VersionList = {
  versions: Array<Version>;
  hasMore: boolean;
};
