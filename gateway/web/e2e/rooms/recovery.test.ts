import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Request } from "../../src/wire/rooms";
import { getButton, setUpFelt, TIMEOUT_MS } from "../harness/felt";
import { watchForText } from "../harness/transient-state";
import {
  callDown,
  getActionBar,
  getCheckOrCallButton,
  readHoleCards,
  startGame,
  waitForPot,
  waitForTurnOrder,
} from "./players";

const felt = setUpFelt();

/** A WebSocket proxy between a page and the real server, which can drop, delay and duplicate messages. */
class SocketProxy {
  readonly requests: Request[] = [];
  /** While set, server messages are appended here instead of being forwarded to the page. */
  bufferedMessages?: string[];
  /** Forwards acks while buffering, so that the page's response timeout does not expire. */
  forwardsAcks = false;
  sendToPage = (_: string) => {};

  readonly attachToPage = (page: Page) =>
    page.routeWebSocket("**/ws/poker", (socket) => {
      const server = socket.connectToServer();
      this.sendToPage = (message) => socket.send(message);
      socket.onMessage((message) => {
        this.requests.push(JSON.parse(String(message)));
        server.send(message);
      });
      server.onMessage((message) => {
        this.bufferedMessages?.push(String(message));
        if (!this.bufferedMessages || (this.forwardsAcks && JSON.parse(String(message)).type === "ack"))
          socket.send(message);
      });
    });

  listRequests(type: Request["type"]): Request[] {
    return this.requests.filter((request) => request.type === type);
  }

  /** Waits until a message of `messageType` is buffered, then resumes forwarding and returns the buffered messages. */
  async stopBuffering(messageType: string): Promise<string[]> {
    const deadline = Date.now() + TIMEOUT_MS;
    while (!this.bufferedMessages?.some((message) => JSON.parse(message).type === messageType)) {
      assert.ok(Date.now() < deadline, `timed out waiting for a ${messageType} message`);
      await sleep(10);
    }
    const messages = this.bufferedMessages;
    this.bufferedMessages = undefined;
    return messages;
  }
}

/** Advances the current hand until it is the turn of `player`. */
async function playUntilTurn(player: Page, other: Page): Promise<void> {
  const [first] = await waitForTurnOrder(player, other);
  if (first === other) await getCheckOrCallButton(other).click();
  await getActionBar(player).waitFor();
}

async function raiseTo(page: Page, amount: number): Promise<void> {
  await page.getByLabel("Raise amount").fill(String(amount));
  await getButton(page, /^Raise to/).click();
}

test("a hand continues after the server is killed and restarted", async () => {
  const { ana, bo } = await startGame(felt);
  const [first, second] = await waitForTurnOrder(ana, bo);
  await raiseTo(first, 40);
  await waitForPot(second, 50);
  const cards = await readHoleCards(second);

  await felt.server.kill();
  await second.getByText("Reconnecting…").waitFor();
  await felt.server.start();

  await getButton(second, /^Call 30/).waitFor();
  assert.deepEqual(await readHoleCards(second), cards);
  await Promise.all([callDown(first), callDown(second)]);
  assert.match((await first.locator(".pots").textContent()) ?? "", /Pot 80/);
});

test("an action whose response was lost is resent with the same clientActionId, and applied once", async () => {
  const proxy = new SocketProxy();
  const { ana, bo } = await startGame(felt, { beforeLoad: proxy.attachToPage });
  await playUntilTurn(ana, bo);

  const waitForSendingNotice = await watchForText(ana, ".dock *", "Sending…");
  proxy.bufferedMessages = [];
  await raiseTo(ana, 40);
  await proxy.stopBuffering("game.snapshot.public");
  await waitForPot(bo, 50);

  // The socket stays open, so the page must detect the failure by its response timeout.
  await waitForSendingNotice();
  await waitForPot(ana, 50);
  await getCheckOrCallButton(bo).click();
  await waitForPot(ana, 80);
  const [sent, resent, ...more] = proxy.listRequests("game.action");
  assert.equal(resent?.clientActionId, sent?.clientActionId);
  assert.deepEqual(more, []);
});

test("out-of-order messages trigger a sync, and an older state is never displayed", async () => {
  const proxy = new SocketProxy();
  const { ana, bo } = await startGame(felt, { beforeLoad: proxy.attachToPage });
  await playUntilTurn(ana, bo);
  await ana.evaluate(`
    globalThis.pots = [];
    new MutationObserver(() => pots.push(Number(document.querySelector(".total b").textContent)))
      .observe(document.querySelector(".table"), { subtree: true, childList: true, characterData: true })`);

  proxy.bufferedMessages = [];
  proxy.forwardsAcks = true;
  await raiseTo(ana, 40);
  await raiseTo(bo, 100);
  await waitForPot(bo, 140);
  const reversed = (await proxy.stopBuffering("game.snapshot.private")).reverse();
  for (const message of [...reversed, ...reversed]) proxy.sendToPage(message);

  await getButton(ana, /^Call 60/).click();
  await waitForPot(ana, 200);
  assert.ok(proxy.listRequests("sync.request").length > 0);
  const pots = await ana.evaluate<number[]>("pots");
  assert.deepEqual(
    pots,
    pots.toSorted((a, b) => a - b),
  );
});

test("a second tab replaces the connection, and the first tab can reconnect", async () => {
  const { ana } = await startGame(felt);
  const tab = await ana.context().newPage();
  await tab.goto(ana.url());
  await tab.locator(".hero .card").first().waitFor();
  await getButton(ana, "Play here instead").click();
  await ana.locator(".hero .card").first().waitFor();
  await tab.getByText("You are playing elsewhere").waitFor();
});
