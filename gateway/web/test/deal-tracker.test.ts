import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate as flushPromises } from "node:timers/promises";
import { computed, signal } from "@preact/signals";
import { DealTracker } from "../src/rooms/fairness/deal-tracker";
import { getVerdict, type HandRecord, type Proof } from "../src/rooms/fairness/hand-record";
import { ProofChecker, RETRY_DELAYS_MS } from "../src/rooms/fairness/proof-checker";
import { MAX_RECORDS, RecordStore } from "../src/rooms/fairness/record-store";
import { SecretPool } from "../src/rooms/fairness/secret-pool";
import type { RequestFields } from "../src/rooms/net/messages";
import { ApiError } from "../src/shell/api";
import type { Ack, DealPrepared, HandStarted } from "../src/wire/rooms";
import { commitToDeck, dealDeck, SORTED_DECK } from "./fair-deal-fixtures";
import { buildEnvelope, buildEvent, buildRoom, buildSeats, buildSnapshot, buildTurn } from "./fixtures";

const { deckCommitment } = commitToDeck(SORTED_DECK);
const OTHER_DECK = { deckCommitment: "f".repeat(64) };

/** Returns a Storage whose entries are its enumerable properties. */
const createStorage = (): Storage =>
  Object.create({
    getItem(key: string) {
      return this[key] ?? null;
    },
    setItem(key: string, value: string) {
      this[key] = value;
    },
    removeItem(key: string) {
      delete this[key];
    },
  } as Storage);

beforeEach(() => {
  for (const area of ["localStorage", "sessionStorage"])
    Object.defineProperty(globalThis, area, { value: createStorage(), configurable: true });
});

/** One document of the player in seat 0, with a scripted server. */
class Tab {
  readonly requests: RequestFields[] = [];
  readonly secrets = new SecretPool();
  readonly store = new RecordStore();
  readonly tracker: DealTracker;
  proof: Proof | ApiError = new ApiError(404, { code: "NOT_FOUND" });

  constructor() {
    const snapshot = signal(buildRoom(2));
    const sendRequest = async (_: string, fields: RequestFields = {}) => {
      this.requests.push(fields);
      return buildEnvelope("ack") as Ack;
    };
    const room = {
      id: "r_a",
      userId: "u0",
      snapshot,
      ownSeat: computed(() => snapshot.value.seats[0]),
      sendRequest,
    };
    const loadProof = async () => (this.proof instanceof ApiError ? Promise.reject(this.proof) : this.proof);
    this.tracker = new DealTracker(room, this.store, this.secrets, new ProofChecker(this.store, loadProof));
    this.secrets.restoreSecrets();
    this.store.loadRecords();
    this.tracker.commitIfNeeded();
  }

  get firstCommitment(): string {
    return this.requests[0]?.commitment ?? "";
  }

  listRevealedSecrets(): string[] {
    return this.requests.flatMap(({ secret }) => secret ?? []);
  }

  sendPrepared(overrides: Partial<DealPrepared> = {}, commitment = this.firstCommitment): void {
    const fields = { roomId: "r_a", matchId: "m_a", handNumber: 1, deckCommitment, seatIds: [0, 1] };
    const commitments = [{ seatId: 0, commitment }];
    this.tracker.handleMessage({
      ...buildEnvelope("deal.prepared"),
      ...fields,
      commitments,
      ...overrides,
      type: "deal.prepared",
    });
  }

  /** Deals hand 1 with `secrets`, which are seat 0's or none. */
  dealHand(secrets = this.listRevealedSecrets()): void {
    const { cards, proof } = dealDeck(
      "h_a_1",
      SORTED_DECK,
      secrets.map((secret) => ({ seatId: 0, secret })),
      [0, 1],
    );
    this.proof = { ...proof, commitments: [{ seatId: 0, commitment: this.firstCommitment }] };
    this.tracker.handleMessage(
      buildEvent(1, "handStarted", { handNumber: 1, deckCommitment } as HandStarted),
    );
    this.tracker.handleMessage(buildTurn(buildSnapshot(1), { holeCards: cards.slice(0, 2) }));
  }

  async endHand(): Promise<void> {
    this.tracker.handleMessage(buildEvent(2, "settlement", { potsDistributed: [], finalStacks: [] }));
    this.tracker.handleMessage(buildSnapshot(2, { pot: 0 }));
    await flushPromises();
  }

  /** Returns the verdict's reason, or else its status. */
  getResult(handId = "h_a_1"): string {
    const record = this.store.getRecord({ userId: "u0", handId });
    assert.ok(record, `${handId} has no record`);
    const verdict = getVerdict(record);
    return "reason" in verdict ? verdict.reason : verdict.status;
  }
}

function createPreparedTab(): Tab {
  const tab = new Tab();
  tab.sendPrepared();
  return tab;
}

test("a hand is verified, and checked again when a card is shown afterwards", async () => {
  const tab = createPreparedTab();
  tab.dealHand();
  assert.equal(tab.getResult(), "pending");
  await tab.endHand();
  assert.equal(tab.getResult(), "verified");
  tab.tracker.handleMessage(buildEvent(3, "cardsShown", { seatId: 1, userId: "u1", cards: ["As"] }));
  await flushPromises();
  assert.equal(tab.getResult(), "wrongCard");
});

test("any tab reveals a secret again for the same deal.prepared, and for no other", () => {
  const first = createPreparedTab();
  const second = new Tab();
  second.sendPrepared({ serverTime: 99 }, first.firstCommitment);
  assert.deepEqual(second.listRevealedSecrets(), first.listRevealedSecrets());
  assert.equal(second.getResult(), "pending");

  const third = new Tab();
  third.sendPrepared(OTHER_DECK, first.firstCommitment);
  third.sendPrepared({ handNumber: 2 }, first.firstCommitment);
  assert.deepEqual([third.getResult(), third.getResult("h_a_2")], ["secondDeck", "reusedSecret"]);
  assert.deepEqual(third.listRevealedSecrets(), []);
});

test("an unrevealed secret passes to the reloaded document, and not to a duplicated tab", () => {
  const original = new Tab();
  original.secrets.saveSecrets();
  const [reloaded, duplicate] = [new Tab(), new Tab()];
  const owners = [original, duplicate, reloaded].map((tab) =>
    Boolean(tab.secrets.takeSecret(original.firstCommitment)),
  );
  assert.deepEqual(owners, [false, false, true]);
});

test("no commitment is sent twice", () => {
  const tab = createPreparedTab();
  tab.tracker.handleDisconnect();
  tab.tracker.commitIfNeeded();
  tab.sendPrepared();
  const commitments = tab.requests.flatMap(
    ({ commitment, nextCommitment }) => commitment ?? nextCommitment ?? [],
  );
  assert.equal(commitments.length, 3);
  assert.equal(new Set(commitments).size, 3);
});

for (const [isAckFirst, expected] of [
  [true, "droppedSecret"],
  [false, "lateSecret"],
] as const)
  test(`a missing secret is ${expected} if its ack ${isAckFirst ? "precedes" : "follows"} the deal`, async () => {
    const tab = createPreparedTab();
    if (isAckFirst) await flushPromises();
    tab.dealHand([]);
    await tab.endHand();
    assert.equal(tab.getResult(), expected);
  });

for (const [expected, message] of [
  ["skipped", buildEvent(1, "handStarted", { handNumber: 2 } as HandStarted, 2)],
  ["secondDeck", buildEvent(1, "handStarted", { handNumber: 1, ...OTHER_DECK } as HandStarted)],
  ["void", buildEvent(1, "handEnded", { void: true })],
  ["wrongSeats", buildSnapshot(1, { seatsPublic: buildSeats([495, 5], [500, 0, "out"], [490, 10]) })],
] as const)
  test(`a prepared hand fails as ${expected} without a proof`, () => {
    const tab = createPreparedTab();
    tab.tracker.handleMessage(message);
    assert.equal(tab.getResult(), expected);
  });

for (const [expected, error] of [
  ["skipped", new ApiError(404, { code: "NOT_FOUND" })],
  ["noProof", new ApiError(404)],
  ["noProof", new ApiError(0)],
] as const)
  test(`a hand missed while offline is ${expected} after status ${error.status}`, async ({ mock }) => {
    mock.timers.enable({ apis: ["setTimeout"] });
    const tab = createPreparedTab();
    tab.proof = error;
    tab.tracker.handleDisconnect();
    tab.tracker.handleMessage(buildSnapshot(20, {}, 2));
    for (const delayMs of RETRY_DELAYS_MS) {
      await flushPromises();
      assert.equal(tab.getResult(), "pending");
      mock.timers.tick(delayMs);
    }
    await flushPromises();
    assert.equal(tab.getResult(), expected);

    const secrets = tab.listRevealedSecrets().map((secret) => ({ seatId: 0, secret }));
    tab.proof = dealDeck("h_a_1", SORTED_DECK, secrets, [0, 1]).proof;
    tab.tracker.checkFinishedHands();
    await flushPromises();
    assert.equal(tab.getResult(), expected === "skipped" ? "skipped" : "notObserved");
  });

test("a hand is verified if storage is full", async () => {
  Object.defineProperty(localStorage, "setItem", { value: () => assert.fail("the quota is exceeded") });
  const tab = createPreparedTab();
  tab.dealHand();
  await tab.endHand();
  assert.equal(tab.getResult(), "verified");
});

test("storage holds at most MAX_RECORDS, and evicts failed hands last", () => {
  const store = new RecordStore();
  for (let createdAt = 1; createdAt <= MAX_RECORDS + 10; createdAt++) {
    const failure = createdAt === 1 ? { reason: "void" } : undefined;
    store.putRecord({
      userId: "u0",
      handId: `h_a_${createdAt}`,
      createdAt,
      failure,
      cards: [],
    } as unknown as HandRecord);
  }
  assert.equal(Object.keys(localStorage).length, MAX_RECORDS);
  assert.deepEqual(
    store
      .listRecords("u0")
      .slice(0, 2)
      .map(({ createdAt }) => createdAt),
    [1, 12],
  );
});
