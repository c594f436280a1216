import assert from "node:assert/strict";
import { test } from "node:test";
import { findFailure } from "../src/rooms/fairness/check-proof";
import type { HandRecord, Proof } from "../src/rooms/fairness/hand-record";
import { computeOrder, hashSecret } from "../src/rooms/fairness/hashes";
import { listBoardCards, listEventCards, listHoleCards } from "../src/rooms/fairness/shown-cards";
import { dealDeck, SORTED_DECK } from "./fair-deal-fixtures";
import { buildEvent } from "./fixtures";

const FIRST_SECRET = { seatId: 0, secret: "11".repeat(32) };
const SECRETS = [FIRST_SECRET, { seatId: 3, secret: "22".repeat(32) }];
const OPENED_POSITIONS = [0, 1, 6, 7, 18, 19, 20, 21, 22, 26, 27];
const BOARD = ["3s", "Th", "Kc", "Qc", "3c"];
const { cards, proof } = dealDeck("h_a_1", SORTED_DECK, SECRETS, OPENED_POSITIONS);

function buildRecord(
  { deckCommitment, commitments }: Proof,
  overrides: Partial<HandRecord> = {},
): HandRecord {
  const ids = { roomId: "r_a", handNumber: 1 };
  return {
    ...ids,
    userId: "u0",
    roomCode: "AB3K9M",
    handId: "h_a_1",
    createdAt: 0,
    names: {},
    prepared: { ...ids, matchId: "m_a", deckCommitment, seatIds: [0, 3], commitments },
    ...FIRST_SECRET,
    cards: [
      ...listHoleCards(0, ["2c", "7d"]),
      ...listHoleCards(3, ["6d"]),
      ...listBoardCards("board", BOARD),
    ],
    ...overrides,
  };
}

test("the hashes match the test vector", () => {
  assert.equal(proof.cardHashes[0], "76c72a7c875b66490ed515c843039906726029b5f8d552922665776a675e597d");
  assert.equal(proof.deckCommitment, "695d79f203eb8106d8993df02a522709fc23c5599d284d48db710f3baa8c631e");
  assert.equal(
    hashSecret(FIRST_SECRET.secret),
    "d120cafe846162eccc3f14f47253e86e0ecc113b8807bcfc69fbaed1133ef2f0",
  );
  assert.deepEqual(computeOrder(proof.deckCommitment, SECRETS).slice(0, 8), [0, 21, 11, 39, 2, 16, 36, 17]);
  assert.deepEqual(computeOrder(proof.deckCommitment, []).slice(0, 4), [43, 13, 29, 0]);
  assert.deepEqual(
    [cards.slice(0, 2), cards.slice(6, 8), cards.slice(18, 23)],
    [["2c", "7d"], ["Jc", "6d"], BOARD],
  );
  assert.equal(findFailure(proof, buildRecord(proof)), undefined);
});

test("a malformed or altered proof is invalid", () => {
  const changes: Partial<Record<keyof Proof, unknown>>[] = [
    { handId: "h_a_2" },
    { cardHashes: proof.cardHashes.toReversed() },
    { cardHashes: [proof.cardHashes.join("|")] },
    { secrets: null },
    { secrets: [null] },
    { secrets: [FIRST_SECRET, ...SECRETS] },
    { secrets: SECRETS.toReversed() },
    { secrets: [...SECRETS, { ...FIRST_SECRET, seatId: 5 }] },
    { secrets: [{ seatId: 0, secret: "33".repeat(32) }] },
    { commitments: [...proof.commitments, { seatId: 5, commitment: "0".repeat(64) }] },
    { openings: proof.openings.map((opening) => ({ ...opening, card: "As" })) },
  ];
  for (const invalid of [null, "text", ...changes.map((change) => ({ ...proof, ...change }))])
    assert.equal(
      findFailure(invalid as Proof, buildRecord(proof))?.reason,
      "invalidProof",
      JSON.stringify(invalid),
    );
});

test("a card of any role fails at another position, or if the proof does not open it", () => {
  const wrongCards = [
    ...listHoleCards(0, ["Jc"]),
    ...listHoleCards(1, cards.slice(2, 3)),
    ...listBoardCards("board", ["Th"]),
    ...listBoardCards("rabbit", ["Qc"], 4),
    ...listBoardCards("secondBoard", ["3c"], 4),
    ...listBoardCards("secondBoard", cards.slice(23, 24)),
    ...listBoardCards("board", cards.slice(26, 27), 8),
  ];
  for (const shown of wrongCards)
    assert.deepEqual(findFailure(proof, buildRecord(proof, { cards: [shown] })), {
      reason: "wrongCard",
      card: shown.card,
    });
});

test("a self-consistent proof fails against the record", () => {
  const otherDeck = dealDeck("h_a_1", SORTED_DECK.toReversed(), SECRETS, OPENED_POSITIONS).proof;
  assert.equal(findFailure(otherDeck, buildRecord(proof))?.reason, "secondDeck");
  const repeating = dealDeck(
    "h_a_1",
    SORTED_DECK.map(() => "As"),
    SECRETS,
    [0, 18],
  ).proof;
  assert.equal(findFailure(repeating, buildRecord(repeating))?.reason, "repeatedCard");
  assert.equal(
    findFailure(proof, buildRecord(proof, { cards: listHoleCards(0, ["2c", "2c"]) }))?.reason,
    "repeatedCard",
  );
});

test("a second board is split where betting ended, even if it copies the first", () => {
  const findBoardFailure = (secondBoard: string[], sharedCount?: number) => {
    const payload = { potsDistributed: [], finalStacks: [], boards: [BOARD, secondBoard] };
    const shownCards = listEventCards(buildEvent(1, "settlement", payload), sharedCount);
    return findFailure(proof, buildRecord(proof, { cards: shownCards }))?.card;
  };
  const secondBoard = [...BOARD.slice(0, 3), ...cards.slice(26, 28)];
  assert.equal(findBoardFailure(secondBoard, 3), undefined);
  assert.equal(findBoardFailure(secondBoard), undefined);
  assert.equal(findBoardFailure(secondBoard.with(3, "Qc"), 3), "Qc");
});
