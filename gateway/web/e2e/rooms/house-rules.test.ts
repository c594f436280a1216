import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Settings } from "../../src/wire/rooms";
import { assertLayout } from "../harness/checks";
import { getButton, saveScreenshot, setUpFelt } from "../harness/felt";
import { stopClock } from "../harness/transient-state";
import {
  acceptInvitation,
  getActionBar,
  getWinnerList,
  openTable,
  readHoleCards,
  startGame,
  waitForPot,
  waitForTurnOrder,
} from "./players";

const felt = setUpFelt();

/** Adds `settings` to the page's `room.create` request. */
const presetSettings = (page: Page, settings: Partial<Settings>) =>
  page.addInitScript((settings) => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      const request = JSON.parse(String(text));
      if (request.type === "room.create") Object.assign(request.settings, settings);
      send.call(this, JSON.stringify(request));
    };
  }, settings);

/** Records the sum of the stacks and the pot after each change to the table in `selector`. */
const recordChipTotals = (page: Page, selector: string) =>
  page.evaluateHandle((selector) => {
    const totals = new Set<number>();
    const stage = document.querySelector(selector) as Element;
    new MutationObserver(() => {
      const labels = [...stage.querySelectorAll(".seat-stack, .total b")];
      totals.add(labels.reduce((sum, label) => sum + Number(label.textContent?.replace(",", "")), 0));
    }).observe(stage, { subtree: true, childList: true, characterData: true });
    return totals;
  }, selector);

const waitForActor = (pages: Page[]) =>
  Promise.any(
    pages.map((page) =>
      getActionBar(page)
        .waitFor()
        .then(() => page),
    ),
  );
const getLog = (page: Page) => page.locator(".sidebar .log");

async function clickAction(page: Page, name: string | RegExp): Promise<void> {
  await getActionBar(page).getByRole("button", { name }).last().click();
  await getActionBar(page).waitFor({ state: "detached" });
}

async function optIn(page: Page): Promise<void> {
  await getButton(page, "Options").click();
  for (const name of [/^Straddle/, /^Run it twice/]) await page.getByRole("checkbox", { name }).click();
  await page.getByRole("checkbox", { checked: true }).nth(1).waitFor();
  await page.keyboard.press("Escape");
}

test("three players play antes, a shown card, a rabbit hunt, a straddle and a bomb pot that is run twice", async () => {
  const pages = await Promise.all([0, 1, 2].map(() => felt.newPage()));
  const [ana, bo, cy] = pages as [Page, Page, Page];
  const settings = {
    ante: 2,
    straddle: true,
    runItTwice: true,
    rabbitHunt: true,
    bombPotEvery: 3,
    showdownMs: 1500,
  };
  await presetSettings(ana, settings);
  await openTable(ana, "Ana");
  for (const [page, name] of [
    [bo, "Bo"],
    [cy, "Cy"],
  ] as const) {
    await acceptInvitation(page, name, ana.url());
    await getButton(page, "I’m ready").click();
  }
  await getButton(ana, "Start game").click();
  await waitForPot(ana, 21);
  const chipTotals = await recordChipTotals(ana, ".stage");

  // Hand 1: the first player folds, and selects one card and the rabbit hunt before the hand ends.
  const foldingPlayer = await waitForActor(pages);
  const others = pages.filter((page) => page !== foldingPlayer);
  await Promise.all(others.map(optIn));
  const [shownCard] = await readHoleCards(foldingPlayer);
  await clickAction(foldingPlayer, "Fold");
  await optIn(foldingPlayer);
  await getButton(foldingPlayer, `Show ${shownCard} after the hand`).click();
  await getButton(foldingPlayer, "Rabbit").click();
  const smallBlind = await waitForActor(others);
  const clocks = [await stopClock(foldingPlayer, ".rabbit"), await stopClock(smallBlind, ".hole.shown")];
  await clickAction(smallBlind, "Fold");
  await foldingPlayer.locator(".rabbit .card").nth(4).waitFor();
  await saveScreenshot(foldingPlayer, "rabbit-hunt");
  await smallBlind
    .locator(".hole.shown")
    .getByRole("img", { name: shownCard ?? "" })
    .waitFor();
  assert.equal(await smallBlind.locator(".hole.shown .back").count(), 1);
  assert.equal(await smallBlind.locator(".board .card").count(), 0);
  await saveScreenshot(smallBlind, "shown-card");
  for (const clock of clocks) await clock.restart();

  // Hand 2: both blinds fold to the straddle.
  await Promise.all(pages.map((page) => waitForPot(page, 41)));
  await getButton(await waitForActor(pages), "Call 15").waitFor();
  await saveScreenshot(ana, "straddle");
  for (let count = 0; count < 2; count++) await clickAction(await waitForActor(pages), "Fold");

  // Hand 3: everyone is all-in on the flop of a bomb pot.
  await ana.locator(".total").getByText("Bomb pot").waitFor();
  await saveScreenshot(ana, "bomb-pot");
  await stopClock(ana, ".result");
  for (let count = 0; count < 3; count++) {
    const actor = await waitForActor(pages);
    if (await actor.locator(".presets").isVisible()) await actor.locator(".presets .button").last().click();
    await clickAction(actor, /^(All-in|Call)/);
  }
  await getWinnerList(ana).getByText("Board 2").first().waitFor();
  assert.equal(await ana.locator(".twice .card").count(), 10);
  const finalStacks = await ana.locator(".seat-stack").allTextContents();
  await saveScreenshot(ana, "run-twice");
  assert.deepEqual(await chipTotals.evaluate((totals) => [...totals]), [1500]);
  const liveLog = (await getLog(ana).locator("li").allTextContents()).join("\n");
  assert.match(
    liveLog,
    /Everyone antes 2.* straddles, 20.*Bomb pot.*Board 1.*Equity.* wins .*Board 2.*Equity.* wins /s,
  );

  // The stored hands replay with the same chips.
  await ana.goto("/texas-holdem/");
  await ana.locator(".earlier").getByRole("button").click();
  await getButton(ana, /^Hand 3/)
    .locator(".past-boards .card")
    .nth(9)
    .waitFor();
  await assertLayout(ana, "past-hands-twice");
  await getButton(ana, /^Hand 2/).click();
  await ana.getByRole("region", { name: "Replay log" }).getByText("straddles, 20").waitFor();
  await waitForPot(ana, 41);
  await getButton(ana, "All hands").click();
  await getButton(ana, /^Hand 3/).click();
  await ana.getByText("Audit passed").waitFor();
  await ana.locator(".total").getByText("Bomb pot").waitFor();
  const replayedTotals = await recordChipTotals(ana, ".replay-table");
  for (let count = 0; count < 14; count++) await ana.keyboard.press("ArrowRight");
  assert.equal(await ana.locator(".twice .card").count(), 10);
  assert.deepEqual(await ana.locator(".seat-stack").allTextContents(), finalStacks);
  assert.deepEqual(await replayedTotals.evaluate((totals) => [...totals]), [1500]);
  await assertLayout(ana, "replay-twice");
});

test("the clock continues with the time bank, which keeps the unused time", async () => {
  const { ana, bo } = await startGame(felt, {
    beforeLoad: (page) => presetSettings(page, { actionTimeoutMs: 1000, timeBankMs: 90_000 }),
  });
  const [first, second] = await waitForTurnOrder(ana, bo);
  await second.locator(".acting").getByText("Time bank").waitFor();
  await first
    .getByRole("timer")
    .getByText(/^[1-8]\d$/)
    .waitFor();
  await clickAction(first, /^Call/);
  await getButton(first, "Options").click();
  await first.getByText(/^Your time bank: [1-8]\d of 90 s/).waitFor();
});
