// What this browser observed of one hand. A proof is checked against this, not against values that the server repeats.
import type { DealPrepared, SeatCommitment, SeatSecret } from "../../wire/rooms";

export type PreparedDeal = Pick<
  DealPrepared,
  "roomId" | "matchId" | "handNumber" | "deckCommitment" | "seatIds" | "commitments"
>;

export type BoardRole = "board" | "secondBoard" | "rabbit";
export type ShownCard =
  { role: "hole"; seatId: number; card: string } | { role: BoardRole; position: number; card: string };

/** The response of `GET /api/poker/hand/{handId}/proof`. */
export interface Proof {
  handId: string;
  deckCommitment: string;
  cardHashes: string[];
  commitments: SeatCommitment[];
  secrets: SeatSecret[];
  openings: { index: number; card: string; salt: string }[];
}

export type FailureReason =
  | "invalidProof"
  | "wrongCard"
  | "repeatedCard"
  | "wrongSeats"
  | "secondDeck"
  | "reusedSecret"
  | "droppedSecret"
  | "skipped"
  | "void";

export interface Failure {
  reason: FailureReason;
  /** The card, for "wrongCard" and "repeatedCard". */
  card?: string;
  /** The proof that failed. It is stored because the server may later return a different one. */
  proof?: Proof;
}

export interface HandRecord {
  userId: string;
  roomId: string;
  roomCode: string;
  handId: string;
  handNumber: number;
  /** In local Unix milliseconds. */
  createdAt: number;
  /** The display names by seat ID when the record was created. */
  names: Record<number, string>;

  /** The first `deal.prepared` of the hand, and a later one that differs from it. */
  prepared?: PreparedDeal;
  conflictingPrepared?: PreparedDeal;
  seatId?: number;
  /** The secret of this seat's commitment in `prepared`, unless another device or tab has it. */
  secret?: string;
  /** Whether `deal.reveal` was acknowledged before the deal, so that `secret` cannot have been late. */
  wasRevealedInTime?: boolean;

  /** Whether an event or a snapshot of the hand was received. */
  wasDealt?: boolean;
  /** The `deckCommitment` of `handStarted`. */
  dealtDeckCommitment?: string;
  dealtSeatIds?: number[];
  cards: ShownCard[];
  /** Whether the `settlement` was received, so that the hand cannot be void. */
  wasSettled?: boolean;
  /** Whether the hand has ended, or the server has passed its number. */
  isOver?: boolean;

  /** The latest successful check, which covered the first `cardCount` of `cards`. */
  check?: { cardCount: number; withheldSeatIds: number[] };
  isProofUnavailable?: boolean;
  /** The first failure. It is never cleared. */
  failure?: Failure;
  isAlarmDismissed?: boolean;
}

export type UnverifiedReason = "notCommitted" | "otherDevice" | "lateSecret" | "notObserved" | "noProof";

export type Verdict =
  | { status: "pending" }
  | { status: "verified"; withheldSeatIds: number[] }
  | { status: "unverified"; reason: UnverifiedReason }
  | ({ status: "failed" } & Failure);

export const formatHandId = (roomId: string, handNumber: number) =>
  `h_${roomId.replace(/^r_/, "")}_${handNumber}`;

/** Returns 0 if `handId` is undefined or malformed. */
export const parseHandNumber = (handId?: string) => Number(handId?.match(/_(\d+)$/)?.[1] ?? 0);

/** Compares values whose keys have the same order. */
export const isSameJson = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Whether the hand is over and has cards that no proof has covered. */
export const needsProof = ({ isOver, failure, check, cards }: HandRecord): boolean =>
  Boolean(isOver) && !failure && check?.cardCount !== cards.length;

export function getVerdict(record: HandRecord): Verdict {
  const { failure, check, prepared, secret, seatId = -1 } = record;
  if (failure) return { status: "failed", ...failure };
  if (record.isProofUnavailable) return { status: "unverified", reason: "noProof" };
  if (!check) return { status: "pending" };
  if (!prepared) return { status: "unverified", reason: "notCommitted" };
  if (!secret) return { status: "unverified", reason: "otherDevice" };
  if (check.withheldSeatIds.includes(seatId)) return { status: "unverified", reason: "lateSecret" };
  if (!record.wasDealt) return { status: "unverified", reason: "notObserved" };
  return { status: "verified", withheldSeatIds: check.withheldSeatIds };
}

/** Returns the input of `felt verify`. Without `proof` it preserves the record alone. */
export function buildDownload(handRecord: HandRecord, proof?: Proof) {
  const { handId, prepared, conflictingPrepared, seatId, secret, dealtSeatIds, cards } = handRecord;
  const record = secret ? { prepared, conflictingPrepared, seatId, secret, dealtSeatIds, cards } : undefined;
  return { handId, ...proof, record };
}
