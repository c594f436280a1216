import assert from "node:assert/strict";
import { test } from "node:test";
import { buildReplayHand } from "../../src/lab/replay-hand";
import { buildFrames } from "../../src/replay/frames";
import { type MatchReport, type PlayedHandPage, StartStack, type TableList } from "../../src/wire/lab";
import { assertPage, assertSurvivesBackdropClick } from "../arena/checks";
import { getButton, setUpFelt } from "../harness/felt";
import { LONG_NAME, readSnippet, signUp } from "../harness/steps";
import { watchForText } from "../harness/transient-state";
import { connectBot } from "./bot";

const felt = setUpFelt();

test("an owner connects a bot, seats it, watches a match, stops another, and replays the hands", async (t) => {
  const page = await felt.newPage();
  await page.goto("/lab/");
  await signUp(page, "pavel");
  await getButton(page, "New bot").click();
  await page.getByLabel("Name", { exact: true }).fill(LONG_NAME);
  await getButton(page, "Create bot").click();
  assert.equal(await readSnippet(page, "Socket address"), `ws://${new URL(page.url()).host}/ws/bot`);
  const bot = connectBot(felt.server.url, await readSnippet(page, "Token"));
  t.after(() => bot.terminate());
  await assertSurvivesBackdropClick(page, "lab-token");
  await getButton(page, "Close").click();

  const table = page.getByRole("region", { name: "Table 01" });
  await table.getByRole("button", { name: "Seat a bot" }).click();
  await getButton(page, "Take the seat").click();
  await table.getByText("Connected").waitFor();
  await assertPage(page, "lab-dashboard");

  await getButton(page, "Start").click();
  await getButton(page, "Start the match").click();
  await page.getByRole("status").getByText("Finished").waitFor();
  await page.getByText("100 of 100 hands").waitFor();
  const matchPath = await page.getByRole("link", { name: "All hands" }).getAttribute("href");

  await getButton(page, "Start").click();
  await page.getByLabel("Pace").selectOption("800");
  const waitForFirstHand = await watchForText(page, ".log-heading", "Hand 1");
  await getButton(page, "Start the match").click();
  await waitForFirstHand();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await assertPage(page, "lab-table", ".table");
  await page
    .getByRole("region", { name: "Hand log" })
    .getByText(/^Hand (?!1\b)\d+/)
    .waitFor();
  await getButton(page, "Stop").click();
  await getButton(page, "Stop the match").click();
  await page.getByRole("status").getByText("Stopped by an owner").waitFor();

  await page.goto(matchPath ?? assert.fail("no link to the match"));
  await page.getByLabel("Go to hand").fill("55");
  await getButton(page, "Replay from there").click();
  await page.getByRole("region", { name: "Replay log" }).getByText("Hand 55").waitFor();
  const report = page.getByRole("region", { name: "Report" });
  await report.getByRole("row", { name: /^Button 50 hands/ }).waitFor();
  await report.getByText("The marker is how often").waitFor();
  await report.getByLabel("Report on").selectOption("0");
  await report.getByText("Only a bot’s owner sees").waitFor();
  await assertPage(page, "lab-match", ".table, .replay-controls");

  const fetchMatchJson = async (suffix: string) =>
    (await fetch(`${felt.server.url}/api${matchPath}${suffix}`)).json();
  const match: MatchReport = await fetchMatchJson("");
  const { hands }: PlayedHandPage = await fetchMatchJson("/hands?limit=100");
  assert.equal(hands.length, 100);
  assert.deepEqual(
    hands.map((hand) =>
      buildFrames(buildReplayHand(match, hand))
        .at(-1)
        ?.view.seats.map((seat) => seat.stack),
    ),
    hands.map((hand) => hand.net.map((net) => StartStack + net)),
  );

  await page.goto("/lab/");
  await getButton(page, /^Manage/).click();
  await getButton(page, "New token").click();
  await getButton(page, "Replace token").click();
  await readSnippet(page, "Token"); // Waits for the token dialog, so that Close matches its button.
  await getButton(page, "Close").click();
  await table.getByText("Offline").waitFor();
  await getButton(page, "Open a table").click();
  await getButton(page, "Open the table").click();
  await getButton(page, "Close table").click();
  await assertPage(page, "lab-close-table");
  await getButton(page, "Cancel").click();
  const { tables }: TableList = await (await fetch(`${felt.server.url}/api/lab/tables`)).json();
  assert.equal(tables.length, 4);
  await getButton(page, "Close table").click();
  await getButton(page, "Close the table").click();
  await getButton(page, "Close table").waitFor({ state: "detached" });
  await getButton(page, /^Manage/).click();
  await getButton(page, "Delete").click();
  await getButton(page, "Delete bot").click();
  await table.getByText("Free seat").waitFor();
});
