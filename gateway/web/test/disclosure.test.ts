import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Disclosure } from "../src/rooms/match/disclosure";
import type { Ack } from "../src/wire/rooms";
import { buildEvent, buildSnapshot } from "./fixtures";

const HAND_ID = "h_a_1";

/** Creates a Disclosure during hand 1. Its requests are recorded, and acknowledged with two undealt cards. */
function createDisclosure() {
  const requests: unknown[] = [];
  const disclosure = new Disclosure(async (type, { handId, cards }) => {
    requests.push([type, handId, cards]);
    return { handId, cards: ["4h", "Qd"] } as Ack;
  });
  disclosure.handleMessage(buildSnapshot(1));
  return { disclosure, requests };
}

test("a selection is sent once, when the hand ends, and does not apply to the next hand", () => {
  const { disclosure, requests } = createDisclosure();
  for (const card of ["Ah", "Th", "Ah"]) disclosure.toggleCard(HAND_ID, card);
  disclosure.toggleRabbitHunt(HAND_ID);
  assert.equal(requests.length, 0);

  disclosure.handleMessage(buildEvent(2, "handEnded", {}));
  assert.deepEqual(requests.splice(0), [
    ["game.showCards", HAND_ID, ["Th"]],
    ["game.rabbitHunt", HAND_ID, undefined],
  ]);
  disclosure.handleMessage(buildSnapshot(2, { pot: 0 }));
  disclosure.handleMessage(buildSnapshot(3, {}, 2));
  // The display may still show hand 1.
  disclosure.toggleCard(HAND_ID, "Ah");
  disclosure.handleMessage(buildEvent(4, "handEnded", {}, 2));
  assert.deepEqual(requests, []);
});

test("a selection after the hand is sent at once, also if only a snapshot reported the end", () => {
  const { disclosure, requests } = createDisclosure();
  disclosure.handleMessage(buildSnapshot(2, { pot: 0 }));
  disclosure.toggleCard(HAND_ID, "Ah");
  assert.deepEqual(requests, [["game.showCards", HAND_ID, ["Ah"]]]);
});

test("a void hand sends nothing", () => {
  const { disclosure, requests } = createDisclosure();
  disclosure.toggleCard(HAND_ID, "Ah");
  disclosure.handleMessage(buildEvent(2, "handEnded", { void: true }));
  assert.deepEqual(requests, []);
});

test("the undealt cards are added only to the settled view of their hand", async () => {
  const { disclosure } = createDisclosure();
  disclosure.toggleRabbitHunt(HAND_ID);
  disclosure.handleMessage(buildEvent(2, "handEnded", {}));
  await setImmediate();
  const getRabbitCards = (handKey: string, pot: number) =>
    disclosure.addRabbitCards({ handKey, pot, seats: [], board: [] }).rabbitCards;
  assert.deepEqual(getRabbitCards(HAND_ID, 0), ["4h", "Qd"]);
  assert.equal(getRabbitCards(HAND_ID, 30), undefined);
  assert.equal(getRabbitCards("h_a_2", 0), undefined);
});
