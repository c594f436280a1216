// A whole tournament, from the form that creates it to its results.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertLayout } from "../harness/checks";
import { getButton, setUpFelt, TIMEOUT_MS } from "../harness/felt";
import { assertLayoutAndAccessibility } from "../harness/steps";
import { getHeading } from "../rooms/players";
import { fetchView, registerGuest, startGoingAllIn } from "./steps";

const PUBLIC_URL = "http://poker.example:8080";
const felt = setUpFelt({ PUBLIC_URL });

/** Records each displayed table's number, and whether it displayed a hand's result. A reload would clear the record. */
const recordTables = (page: Page) =>
  page.evaluateHandle(() => {
    const hasShownResult: Record<string, boolean> = {};
    new MutationObserver(() => {
      const number = document.querySelector(".tournament-bar .muted")?.textContent?.match(/\d+/)?.[0];
      if (number) hasShownResult[number] ||= document.querySelector(".result") !== null;
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    return hasShownResult;
  });

test("four players at two tables play to a winner, and the pages follow each move", async () => {
  const ana = await felt.newPage();
  await ana.goto("/");
  await ana.getByRole("link", { name: "Create a tournament" }).click();
  await ana.getByLabel("Tournament name").fill("Friday <b>Cup</b>");
  await ana.getByLabel("Your nickname").fill("Ana");
  await ana.getByLabel("Seats per table").selectOption("2");
  await ana.getByLabel("Blind structure").selectOption("custom");
  await getButton(ana, "Add a level").click();
  await ana.getByLabel("Level 2: Ante").fill("200");
  await ana.getByLabel("Level 2: Break").fill("5");
  await ana.getByLabel("Buy-in").fill("25");
  await ana.getByText("Breaks, late registration").click();
  await ana.getByLabel("Time to act").selectOption("120000");
  await ana.getByLabel("Payouts in percent").fill("70, 20");
  await getButton(ana, "Create the tournament").click();
  await ana.getByText("The payouts must be percentages that sum to 100").waitFor();
  await assertLayoutAndAccessibility(ana, "tournament-create");
  await ana.getByLabel("Payouts in percent").fill("70, 30");
  await getButton(ana, "Create the tournament").click();
  await getHeading(ana, "You are registered").waitFor();
  await getHeading(ana, "Friday <b>Cup</b>").waitFor();
  const code = ana.url().slice(-6);
  assert.equal(await ana.locator(".invite-link").innerText(), `${PUBLIC_URL}/tournaments/${code}`);
  assert.deepEqual((await fetchView(felt, code)).levels.slice(0, 2), [
    { smallBlind: 50, bigBlind: 100, durationMs: 600_000 },
    { smallBlind: 100, bigBlind: 200, ante: 200, durationMs: 600_000, breakMs: 300_000 },
  ]);

  // The field for a table's code also accepts a tournament's.
  const bo = await felt.newPage();
  await bo.goto("/texas-holdem/#join");
  await bo.getByLabel("Your nickname").fill("Bo");
  await bo.getByLabel("Table code").fill(code.toLowerCase());
  await getButton(bo, "Join the table").click();
  await getButton(bo, "Register").click();
  const [cy, di] = await Promise.all([
    registerGuest(felt, code, "Cy", "ru"),
    registerGuest(felt, code, "Di", "zh"),
  ]);
  const players = { Ana: ana, Bo: bo, Cy: cy, Di: di };
  const pages = Object.values(players);
  await ana.getByRole("rowheader", { name: "Di" }).waitFor();
  await assertLayoutAndAccessibility(ana, "tournament-lobby");

  await getButton(ana, "Start the tournament").click();
  await Promise.all(pages.map((page) => page.locator(".hero .card:not(.back)").first().waitFor()));
  await ana
    .locator(".tournament-bar")
    .getByText(/^Rank \d of 4$/)
    .waitFor();
  await ana
    .locator(".tournament-bar")
    .getByText(/^Level 1 · \d+:\d\d$/)
    .waitFor();
  await assertLayoutAndAccessibility(cy, "tournament-table-ru");

  const television = await felt.newPage();
  await television.goto(`/tournaments/${code}/clock`);
  await television.getByText("Next: 100/200, ante 200").waitFor();
  await television.getByText("4 / 4").waitFor();
  await assertLayoutAndAccessibility(television, "tournament-clock");

  const records = await Promise.all(pages.map(recordTables));
  await Promise.all(pages.map(startGoingAllIn));
  await television.getByText(/ wins$/).waitFor({ timeout: 2 * TIMEOUT_MS });
  await assertLayout(television, "tournament-clock-finished");
  const { entrants } = await fetchView(felt, code);
  const [winner, runnerUp] = entrants.map(({ displayName }) => pages.indexOf(players[displayName as "Ana"]));
  await Promise.all(
    pages.map((page) =>
      page
        .locator(".dock")
        .getByRole("link", { name: /^(Results|Результаты|比赛结果)$/ })
        .waitFor(),
    ),
  );

  // The finalists started at different tables, so at least one has moved, after the result of the hand was shown.
  const finalistRecords = await Promise.all(
    [winner, runnerUp].map((index = 0) => records[index]?.jsonValue()),
  );
  assert.ok(finalistRecords.some((record = {}) => Object.keys(record).length > 1));
  for (const record of finalistRecords)
    assert.ok(Object.values(record ?? {}).every(Boolean), JSON.stringify(record));

  const anaPlace = entrants.find(({ displayName }) => displayName === "Ana")?.place;
  const expectedOutcome =
    anaPlace === 1 ? "You won the tournament" : new RegExp(`You finished ${anaPlace}(nd|rd|th) of 4`);
  await ana.locator(".dock").getByText(expectedOutcome).waitFor();
  await assertLayout(cy, "tournament-outcome-ru");

  await felt.server.kill();
  await felt.server.start();
  await ana.goto("/");
  await ana.getByRole("link", { name: "Friday <b>Cup</b>" }).click();
  await ana.getByText(`${entrants[0]?.displayName} wins`).waitFor();
  await ana.getByRole("row", { name: `2 ${entrants[1]?.displayName} 30` }).waitFor();
  await assertLayoutAndAccessibility(ana, "tournament-results");
  await getButton(ana, "Payouts").click();
  const amounts = await ana.getByRole("table", { name: "Who pays whom" }).getByRole("cell").allInnerTexts();
  assert.equal(
    amounts.reduce((sum, amount) => sum + Number(amount), 0),
    50,
  );
  await getButton(ana, "Hands").click();
  const playedTable = ana.locator(".line", { hasText: "You played here" }).first();
  await playedTable.getByRole("button", { name: "Past hands" }).click();
  await ana.locator("button.past-hand").first().waitFor();
  await getButton(ana, "Close").click();
  await playedTable.getByRole("button", { name: "Statistics" }).click();
  await ana.locator(".statistics").waitFor();
});
