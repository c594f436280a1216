import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { HandStatistics } from "../../src/wire/hands";
import { assertAccessible, assertLayout } from "../harness/checks";
import { getButton, setUpFelt } from "../harness/felt";
import { stopClock } from "../harness/transient-state";
import { clickMenuItem, getCheckOrCallButton, getHeading, startGame, waitForTurnOrder } from "./players";

const felt = setUpFelt();

const getPlayerCards = (page: Page) => page.getByRole("list", { name: "Players" }).getByRole("listitem");
const getPotButtons = (page: Page) => page.getByRole("list", { name: "Biggest pots" }).getByRole("button");

test("statistics update after each hand, replay a pot, and follow the account to another device", async () => {
  const { ana, bo } = await startGame(felt);
  const [first, second] = await waitForTurnOrder(ana, bo);
  await getCheckOrCallButton(first).click();
  await getCheckOrCallButton(second).click();
  await getButton(second, /^Bet/).click();
  await clickMenuItem(second, "Statistics");
  await second.getByText("No hands yet").waitFor();
  await getButton(first, "Fold").click();

  const [winnerCard, loserCard] = [getPlayerCards(second).first(), getPlayerCards(second).last()];
  await winnerCard.getByText("1 hand").waitFor();
  assert.deepEqual(await winnerCard.locator("b, dd").allTextContents(), [
    "+10",
    "0%",
    "0%",
    "–",
    "∞",
    "0 of 0",
    "+10",
  ]);
  assert.deepEqual(await loserCard.locator("b, dd").allTextContents(), [
    "−10",
    "100%",
    "0%",
    "–",
    "–",
    "0 of 0",
    "−10",
  ]);
  await second.getByText("After 1 hand: 510").waitFor();
  await getButton(second, "Net").click();
  await second.getByRole("group", { name: "Players" }).getByRole("button", { pressed: false }).click();
  await second.getByText("After 1 hand: −10").waitFor();
  await assertLayout(second, "statistics");
  await assertAccessible(second);

  assert.match(await getPotButtons(second).innerText(), /^Hand 1\s+(Ana|Bo)\s+20/);
  await getPotButtons(second).click();
  await second.getByText("Audit passed").waitFor();
  await getButton(second, "Back").click();
  await winnerCard.waitFor();

  await getHeading(first, "Hand 2").waitFor();
  await clickMenuItem(first, "Past hands");
  const [download] = await Promise.all([
    first.waitForEvent("download"),
    first.getByRole("link", { name: /PokerStars/ }).click(),
  ]);
  assert.match(download.suggestedFilename(), /^r_\w+\.txt$/);
  assert.match(
    await readFile(await download.path(), "utf8"),
    /^PokerStars Hand #\d+:.*collected \$20 from pot/s,
  );

  const credentials = JSON.stringify({ username: "winner", password: "a long password" });
  const authenticate = (page: Page, method: string) =>
    page.evaluate(
      async ([path = "", body]) =>
        (await fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body })).ok,
      [`/api/auth/${method}`, credentials],
    );
  assert.ok(await authenticate(second, "register"));
  const otherDevice = await felt.newPage({ language: "ru" });
  await otherDevice.goto("/");
  assert.ok(await authenticate(otherDevice, "login"));
  await otherDevice.reload();
  await otherDevice.locator(".account").click();
  await getButton(otherDevice, "Ваша статистика").click();
  await otherDevice.getByText("После 1 раздачи: +10").waitFor();
  await assertLayout(otherDevice, "own-statistics-ru");
  await otherDevice.getByRole("list", { name: "Крупнейшие банки" }).getByRole("button").click();
  await otherDevice.locator(".replay-controls").waitFor();
});

test("statistics exclude an all-in until the table has displayed its result", async () => {
  const { ana, bo } = await startGame(felt);
  const [first, second] = await waitForTurnOrder(ana, bo);
  await getButton(first, "All-in").click();
  await getButton(first, /^All-in \d/).click();
  const clock = await stopClock(first, ".board .card");
  await getCheckOrCallButton(second).click();
  await first.locator(".board .card").first().waitFor();

  const response = first.waitForResponse(/\/stats\?/);
  await clickMenuItem(first, "Statistics");
  const url = (await response).url();
  await first.getByText("No hands yet").waitFor();
  const unfiltered: HandStatistics = await first.evaluate(
    async (path) => (await fetch(path)).json(),
    new URL(url).pathname,
  );
  assert.equal(unfiltered.handCount, 1, "the server has already counted the hand");

  await clock.restart();
  await getPotButtons(first).getByText("1,000").waitFor();
});
