// The deal verifier against an honest server, where it must never raise an alarm.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { ShownCard } from "../../src/rooms/fairness/hand-record";
import { getButton, setUpFelt } from "../harness/felt";
import { assertLayoutAndAccessibility } from "../harness/steps";
import { DealProxy, foldHand, getBanner, goAllIn, openResult, verifyDownload } from "./deal-proxy";
import {
  acceptInvitation,
  clickMenuItem,
  getHeading,
  readHoleCards,
  startGame,
  waitForTurnOrder,
} from "./players";

const felt = setUpFelt();

/** Asserts the result of `handNumber`, and that no hand has failed. */
async function assertResult(page: Page, handNumber: number, expected: RegExp): Promise<void> {
  const row = await openResult(page, handNumber);
  assert.match(await row.innerText(), expected);
  assert.equal(await page.locator(".shield.failed").count(), 0);
  await page.keyboard.press("Escape");
}

/** Asserts that `felt verify` accepts the download of `handNumber`, and returns the download's cards. */
async function assertDownloadVerifies(page: Page, handNumber: number): Promise<ShownCard[]> {
  const row = await openResult(page, handNumber);
  const { status, output, filePath } = await verifyDownload(row.getByRole("button"));
  assert.equal(status, 0, output);
  assert.match(await row.innerText(), /· Verified/);
  await page.keyboard.press("Escape");
  return JSON.parse(await readFile(filePath, "utf8")).record.cards;
}

test("hands are verified across reloads and a server crash", async () => {
  const proxy = new DealProxy(felt.server.url);
  const { ana, bo } = await startGame(felt, { beforeLoad: proxy.attachToPage });
  assert.equal(await ana.evaluate("isSecureContext"), false);
  await Promise.all([ana.reload(), bo.reload()]);

  // The server crashes between the prepare and the deal of hand 2, and both pages are unloaded.
  const crash = new Promise((resolve) => {
    proxy.onRequest = ({ type }) => {
      if (type === "deal.reveal") resolve(felt.server.kill());
      return type !== "deal.reveal";
    };
  });
  await foldHand(1, ana, bo);
  await crash;
  proxy.onRequest = () => true;
  // The wait for secrets restarts at the first reconnection, so Bo stays away until the deal.
  const tableUrl = ana.url();
  await Promise.all([ana, bo].map((page) => page.goto("about:blank")));
  await felt.server.start();
  await ana.goto(tableUrl);
  await getHeading(ana, "Hand 2").waitFor();
  await bo.goto(tableUrl);
  await foldHand(2, ana, bo);

  await assertResult(bo, 1, /· Verified/);
  await assertDownloadVerifies(ana, 1);
  await assertDownloadVerifies(ana, 2);
  const secrets = proxy.listRevealedSecrets(2);
  assert.ok(secrets.length > 1 && new Set(secrets).size === 1);
  await assertResult(bo, 2, /· Verified|The server dealt without your part|shuffled without this page/);
  await assertLayoutAndAccessibility(ana, "fairness-mark");
  await clickMenuItem(ana, "Fair deal");
  await assertLayoutAndAccessibility(ana, "fairness-sheet");
});

test("joining late, sitting out and moving to another device raise no alarm", async () => {
  const { ana, bo } = await startGame(felt);
  const cy = await felt.newPage();
  await acceptInvitation(cy, "Cy", ana.url());
  await getButton(cy, "Fair deal: No hand checked yet").waitFor();
  await clickMenuItem(ana, "Sit out");

  await clickMenuItem(bo, "Switch device");
  const tablet = await felt.newPage();
  await tablet.goto(await bo.locator(".invite-link").innerText());
  await getButton(tablet, "Move my seat here").click();
  await getButton(tablet, /^Fair deal:/).waitFor();
  await foldHand(1, ana, tablet);
  await getBanner(tablet)
    .getByText(/Hand 1 is not verified\. The deck was shuffled without this page/)
    .waitFor();

  await foldHand(2, cy, tablet);
  for (const page of [cy, tablet]) await assertResult(page, 2, /· Verified/);
  assert.equal(await getBanner(tablet).count(), 0);
  await assertResult(ana, 1, /· Verified/);
  await getButton(ana, "Fair deal: Verified").waitFor();
});

test("rabbit cards, shown cards and a second board are verified", async () => {
  const proxy = new DealProxy(felt.server.url);
  proxy.onRequest = ({ type, settings }) => {
    if (type === "room.create")
      Object.assign(settings ?? {}, { rabbitHunt: true, runItTwice: true, rebuys: true });
  };
  const { ana, bo } = await startGame(felt, { beforeLoad: proxy.attachToPage });
  for (const page of [ana, bo]) {
    await clickMenuItem(page, "Your options");
    await page.getByRole("checkbox", { name: /^Run it twice/ }).click();
    await page.getByRole("checkbox", { checked: true }).waitFor();
    await page.keyboard.press("Escape");
  }
  // The waiting player has the buttons for showing cards and for the rabbit hunt.
  const [foldingPlayer, winner] = await waitForTurnOrder(ana, bo);
  const [shownCard] = await readHoleCards(winner);
  await getButton(winner, `Show ${shownCard} after the hand`).click();
  await getButton(winner, "Rabbit").click();
  await foldHand(1, ana, bo);

  await Promise.all([ana, bo].map((page) => getHeading(page, "Hand 2").waitFor()));
  await goAllIn(ana, bo);
  const countCards = (cards: ShownCard[], role: string) =>
    cards.filter((shown) => shown.role === role).length;
  assert.equal(countCards(await assertDownloadVerifies(winner, 1), "rabbit"), 5);
  assert.equal(countCards(await assertDownloadVerifies(foldingPlayer, 1), "hole"), 3);
  const allInCards = await assertDownloadVerifies(ana, 2);
  assert.deepEqual(
    ["hole", "board", "secondBoard"].map((role) => countCards(allInCards, role)),
    [4, 5, 5],
  );
});
