import type { SeatCommitment } from "../../wire/rooms";
import { type Failure, type HandRecord, isSameJson, type Proof, type ShownCard } from "./hand-record";
import { computeOrder, DECK_SIZE, hashCard, hashDeck, hashSecret } from "./hashes";

const FIRST_POSITIONS = { board: 18, rabbit: 18, secondBoard: 23 };
const BOARD_SIZE = 5;
const MAX_SEATS = 9;

// A field that contained the separator "|" would let one hash open to several values.
const HASH_PATTERN = /^[0-9a-f]{64}$/;
const SALT_PATTERN = /^[0-9a-f]{32}$/;
const CARD_PATTERN = /^[2-9TJQKA][cdhs]$/;

const isIndexBelow = (limit: number, index: number) => Number.isInteger(index) && index >= 0 && index < limit;
const isMatchingString = (pattern: RegExp, value: unknown) =>
  typeof value === "string" && pattern.test(value);

/** A repeated or reordered seat would let the server choose between several orders of the deck. */
const hasAscendingSeats = (entries: { seatId: number }[]) =>
  entries.every(
    ({ seatId }, index) => isIndexBelow(MAX_SEATS, seatId) && seatId > (entries[index - 1]?.seatId ?? -1),
  );

/** Copies `commitments` with a fixed key order, for `isSameJson`. */
export const normalizeCommitments = (commitments: SeatCommitment[]) =>
  commitments.map(({ seatId, commitment }) => ({ seatId, commitment }));

/** Whether `proof`, which may be any JSON value, is well-formed and all of its hashes match. */
function isSelfConsistent(proof: Proof): boolean {
  const lists = [proof?.cardHashes, proof?.commitments, proof?.secrets, proof?.openings];
  if (!lists.every((list) => Array.isArray(list) && list.every(Boolean))) return false;
  const { cardHashes, deckCommitment, commitments, secrets, openings } = proof;
  return (
    cardHashes.length === DECK_SIZE &&
    cardHashes.every((hash) => isMatchingString(HASH_PATTERN, hash)) &&
    hashDeck(cardHashes) === deckCommitment &&
    hasAscendingSeats(commitments) &&
    hasAscendingSeats(secrets) &&
    secrets.every(
      ({ seatId, secret }) =>
        isMatchingString(HASH_PATTERN, secret) &&
        commitments.find((entry) => entry.seatId === seatId)?.commitment === hashSecret(secret),
    ) &&
    openings.every(
      ({ index, card, salt }) =>
        isIndexBelow(DECK_SIZE, index) &&
        isMatchingString(CARD_PATTERN, card) &&
        isMatchingString(SALT_PATTERN, salt) &&
        hashCard(index, card, salt) === cardHashes[index],
    )
  );
}

/** Lists the positions in the order from which `shown` may have been dealt. */
function listPositions(shown: ShownCard, seatIds?: number[]): number[] {
  if (shown.role !== "hole")
    return isIndexBelow(BOARD_SIZE, shown.position) ? [FIRST_POSITIONS[shown.role] + shown.position] : [];
  const isDealtIn = isIndexBelow(MAX_SEATS, shown.seatId) && (seatIds?.includes(shown.seatId) ?? true);
  return isDealtIn ? [2 * shown.seatId, 2 * shown.seatId + 1] : [];
}

const findDuplicate = <T>(items: T[], getKey: (item: T) => string) =>
  items.find((item, index) => items.findIndex((other) => getKey(other) === getKey(item)) < index);

export const listWithheldSeatIds = ({ commitments, secrets }: Proof): number[] =>
  commitments
    .map(({ seatId }) => seatId)
    .filter((seatId) => !secrets.some((entry) => entry.seatId === seatId));

/** Returns the first contradiction within `proof`, or between it and `record`. */
export function findFailure(proof: Proof, record: HandRecord): Failure | undefined {
  if (!isSelfConsistent(proof) || proof.handId !== record.handId) return { reason: "invalidProof" };
  const repeated =
    findDuplicate(proof.openings, ({ card }) => card) ??
    findDuplicate(record.cards, (shown) => JSON.stringify(shown));
  if (repeated) return { reason: "repeatedCard", card: repeated.card };

  const { prepared, seatId = -1 } = record;
  const deckCommitment = prepared?.deckCommitment ?? record.dealtDeckCommitment ?? proof.deckCommitment;
  if (proof.deckCommitment !== deckCommitment) return { reason: "secondDeck" };
  if (record.wasRevealedInTime && !proof.secrets.some((entry) => entry.seatId === seatId))
    return { reason: "droppedSecret" };
  if (prepared && !isSameJson(normalizeCommitments(proof.commitments), prepared.commitments))
    return { reason: "invalidProof" };

  const order = computeOrder(deckCommitment, proof.secrets);
  const cardsByPosition = order.map(
    (index) => proof.openings.find((opening) => opening.index === index)?.card,
  );
  const wrong = record.cards.find(
    (shown) =>
      !listPositions(shown, prepared?.seatIds).some((position) => cardsByPosition[position] === shown.card),
  );
  return wrong && { reason: "wrongCard", card: wrong.card };
}
