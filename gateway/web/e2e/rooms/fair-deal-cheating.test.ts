// The real page against a server that cheats. DealProxy alters what Ana's page exchanges with the real server.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { ServerMessage } from "../../src/rooms/net/messages";
import { commitToDeck, dealDeck, SORTED_DECK } from "../../test/fair-deal-fixtures";
import { getButton, setUpFelt } from "../harness/felt";
import { assertLayoutAndAccessibility } from "../harness/steps";
import { stopClock } from "../harness/transient-state";
import { DealProxy, foldHand, getAlarm, getBanner, goAllIn, verifyDownload } from "./deal-proxy";
import { startGame } from "./players";

const felt = setUpFelt();

const getNextCard = (card = "") => SORTED_DECK[(SORTED_DECK.indexOf(card) + 1) % SORTED_DECK.length] ?? "";

async function startCheatingGame(configureProxy: (proxy: DealProxy) => void) {
  const proxy = new DealProxy(felt.server.url);
  configureProxy(proxy);
  return { proxy, ...(await startGame(felt, { beforeLoad: proxy.attachToPage })) };
}

/** Asserts that the alarm contains `text`, and that `felt verify` rejects its download at `field`. */
async function assertAlarm(page: Page, text: RegExp, field: RegExp): Promise<void> {
  assert.match(await getAlarm(page).innerText(), text);
  const { status, output } = await verifyDownload(getButton(page, "Save the evidence"));
  assert.equal(status, 1, output);
  assert.match(output, field);
}

test("a swapped hole card raises an alarm that survives a reload", async () => {
  const { ana, bo } = await startCheatingGame((proxy) => {
    proxy.onMessage = (message) => {
      if ("holeCards" in message && message.handId.endsWith("_1"))
        message.holeCards = message.holeCards.map(getNextCard);
    };
  });
  await foldHand(1, ana, bo);
  await assertAlarm(ana, /a card that the shuffle did not put there/, /record\.cards\[\d\]/);
  await assertLayoutAndAccessibility(ana, "fairness-alarm");
  await ana.reload();
  await getButton(ana, "I understand").click();
  await getBanner(ana).getByText("Hand 1 failed the fairness check.").waitFor();
  await assertLayoutAndAccessibility(ana, "fairness-failed-banner");
});

test("a changed river raises an alarm, but not before the table has displayed the run-out", async () => {
  const { ana, bo } = await startCheatingGame((proxy) => {
    proxy.onMessage = (message) => {
      const fields = message.type === "game.event" ? message.payload : message;
      const board = ("community" in fields && fields.community) || [];
      if (board.length === 5) board[4] = getNextCard(board[4]);
    };
  });
  const clock = await stopClock(ana, ".board .card");
  await goAllIn(ana, bo);
  await ana.waitForFunction(() => JSON.stringify(localStorage).includes("wrongCard"));
  await ana.locator(".board .card").first().waitFor();
  assert.equal(await getAlarm(ana).count(), 0);
  assert.equal(await getButton(ana, "Fair deal: No hand checked yet").count(), 1);
  await clock.restart();
  await assertAlarm(ana, /a card that the shuffle did not put there/, /board position 4/);
});

test("a secret that is acknowledged and then dropped raises an alarm", async () => {
  const { ana, bo } = await startCheatingGame((proxy) => {
    let serverTime = 0;
    proxy.onMessage = (message) => {
      serverTime = message.serverTime;
    };
    proxy.onRequest = ({ type, requestId }) => {
      if (type !== "deal.reveal") return true;
      proxy.sendToPage({ type: "ack", ok: true, request: type, requestId, serverTime });
      return false;
    };
  });
  await foldHand(1, ana, bo);
  await assertAlarm(ana, /received your part of the shuffle in time, and dealt without it/, /record\.secret/);
  await getBanner(bo)
    .getByText(/Hand 1 is verified\. .?Ana.? did not finish the shuffle/)
    .waitFor();
  await assertLayoutAndAccessibility(bo, "fairness-withheld");
});

test("a second deck raises an alarm, and gets no reveal", async () => {
  let prepared: ServerMessage | undefined;
  const { ana, proxy } = await startCheatingGame((proxy) => {
    proxy.onMessage = (message) => {
      if (message.type === "deal.prepared") prepared = message;
    };
  });
  proxy.sendToPage({ ...prepared, deckCommitment: commitToDeck(SORTED_DECK).deckCommitment });
  assert.match(await getAlarm(ana).innerText(), /a second deck for the same hand/);
  assert.equal(proxy.listRevealedSecrets(1).length, 1);
});

test("a deck that repeats a card raises an alarm, although all of its hashes match", async () => {
  const deck = SORTED_DECK.map(() => "As");
  const { deckCommitment } = commitToDeck(deck);
  const { ana, bo } = await startCheatingGame((proxy) => {
    proxy.onMessage = (message) => {
      if (message.type === "deal.prepared") message.deckCommitment = deckCommitment;
      if (message.type === "game.event" && message.eventType === "handStarted")
        message.payload.deckCommitment = deckCommitment;
      if ("holeCards" in message) message.holeCards = ["As", "As"];
    };
    proxy.onProof = (proof) =>
      Object.assign(proof, dealDeck(proof.handId, deck, proof.secrets, [0, 1]).proof);
  });
  await foldHand(1, ana, bo);
  await assertAlarm(ana, /The same card was dealt twice/, /openings\[1\]/);
});
