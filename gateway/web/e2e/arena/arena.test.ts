import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { buildReplayHands } from "../../src/arena/replay-hands";
import { buildFrames } from "../../src/replay/frames";
import { formatCardName } from "../../src/table/cards";
import type { StoredMatch } from "../../src/wire/arena";
import { assertLayout } from "../harness/checks";
import { getButton, setUpFelt } from "../harness/felt";
import { LONG_NAME, readSnippet, signUp } from "../harness/steps";
import { assertPage, assertSurvivesBackdropClick } from "./checks";

const felt = setUpFelt({ ARENA_COOLDOWN_MS: "0" });

const SPEAKING_STRATEGY = 'function onTurn(me) { me.speak("<b>Привет</b>"); me.check(); }';

/** Fetches the events of the match that `page` displays. */
async function fetchMatchEvents(page: Page) {
  const url = page.url().replace(/.*\/arena/, `${felt.server.url}/api`);
  const { replay }: StoredMatch = await (await fetch(`${url}/agent.json?view=raw`)).json();
  return replay?.events ?? assert.fail("the match response has no replay");
}

test("an owner creates a player, writes its strategy, challenges, and watches the replay", async () => {
  const page = await felt.newPage();
  const scripts: string[] = [];
  page.on("request", (request) => scripts.push(request.url()));
  const fetchStatusWithKey = async (key: string) =>
    (await fetch(`${felt.server.url}/api/agent/player`, { headers: { Authorization: `Bearer ${key}` } }))
      .status;

  await page.goto("/arena/");
  await signUp(page, "olga");
  await getButton(page, "New player").click();
  await page.getByLabel("Name", { exact: true }).fill(LONG_NAME);
  await getButton(page, "Create player").click();
  const firstKey = await readSnippet(page, "Key");
  assert.ok((await readSnippet(page, "Prompt")).includes(firstKey));
  assert.equal(await fetchStatusWithKey(firstKey), 200);
  await assertSurvivesBackdropClick(page, "arena-key");
  await getButton(page, "Close").click();

  await page.getByRole("link", { name: LONG_NAME }).click();
  await getButton(page, "New key").click();
  await getButton(page, "Replace key").click();
  assert.deepEqual(
    [await fetchStatusWithKey(await readSnippet(page, "Key")), await fetchStatusWithKey(firstKey)],
    [200, 401],
  );
  await getButton(page, "Close").click();
  assert.ok(!scripts.some((url) => url.includes("codemirror")));

  await page.getByRole("link", { name: "Open editor" }).click();
  await getButton(page, "Play a practice match").click();
  await page.getByRole("region", { name: "Result" }).getByText(/^Seed/).waitFor();
  assert.ok(scripts.some((url) => url.includes("codemirror")));
  await assertPage(page, "arena-editor");

  const replaceCode = async (code: string) => {
    await page.getByLabel("Strategy code").press("ControlOrMeta+a");
    await page.keyboard.insertText(code);
  };
  await replaceCode("function onTurn(me) {\n  me.fold(;\n}");
  await getButton(page, "Publish").click();
  await getButton(page, "Publish this code").click();
  await page
    .getByRole("alert")
    .getByText(/line 2/)
    .waitFor();
  await replaceCode(SPEAKING_STRATEGY);
  await page.getByText("<b>Привет</b>").waitFor();
  await page.reload();
  await page.getByText("<b>Привет</b>").waitFor();
  await getButton(page, "Publish").click();
  await getButton(page, "Publish this code").click();
  await page.getByText("Live as v1").waitFor();
  await replaceCode("// gone");
  await page.getByText("Draft. Live is v1").waitFor();
  await getButton(page, "Versions").click();
  await getButton(page, "Load v1").click();
  await page.getByText("Live as v1").waitFor();

  await getButton(page, "Evaluate").click();
  await page.getByLabel("Hands", { exact: true }).selectOption("2000");
  await getButton(page, "Measure the win rate").click();
  await page.getByRole("heading", { name: /^Worse than/ }).waitFor();

  await getButton(page, "Challenge").click();
  await getButton(page, "Play for rating").click();
  await page.getByRole("link", { name: "Watch the replay" }).click();
  const log = page.getByRole("region", { name: "Replay log" });
  await log.waitFor();
  for (
    let steps = 0;
    steps < 60 && !(await log.innerText()).includes("automatic: checked facing a bet");
    steps++
  ) {
    await page.keyboard.press("ArrowRight");
  }
  assert.match(await log.innerText(), /automatic: checked facing a bet/);
  await page.locator(".table").getByText("<b>Привет</b>").waitFor();
  await assertPage(page, "arena-match", ".table, .replay-controls");

  const events = await fetchMatchEvents(page);
  assert.deepEqual(
    buildReplayHands(events, ["a", "b"]).map((hand) =>
      buildFrames(hand)
        .at(-1)
        ?.view.seats.map((seat) => seat.stack),
    ),
    events.filter((event) => event.type === "result").map((event) => event.stacksAfter),
  );

  await page.getByRole("region", { name: "Challenger" }).getByRole("link").click();
  await page.getByRole("img", { name: /^Elo from 1200/ }).waitFor();
  await assertPage(page, "arena-player");
  await getButton(page, "Settings").click();
  await page.getByLabel("Signature").fill("Checks, mostly.");
  await getButton(page, "Save").click();
  await page.getByText("Checks, mostly.").waitFor();

  await page.goto("/arena/");
  await page.getByRole("table").getByText(LONG_NAME).waitFor();
  await assertPage(page, "arena-home");
  await page.getByLabel("Find a player").fill("carl");
  await page.getByRole("link", { name: /^Calling Carl.*Elo$/ }).click();
  await getButton(page, "Challenge").click();
  await getButton(page, "Play the match").click();
  await page.getByRole("heading", { name: /vs Calling Carl$/ }).waitFor();

  // Calling Carl calls and seldom bets, so a strategy that always checks reaches many showdowns.
  const showdown = (await fetchMatchEvents(page)).find((event) => event.showing && event.winner !== null);
  assert.ok(showdown);
  await log.waitFor();
  for (let hand = 0; hand < showdown.hand; hand++) await getButton(page, "Next hand").click();
  await getButton(page, "Step back").click();
  await log.locator(".log-win").waitFor();
  const highlighted = await page
    .locator(".table .winning")
    .evaluateAll((cards) => cards.map((card) => card.ariaLabel));
  const bestFive = showdown.bestFive?.[showdown.winner ?? 0] ?? [];
  assert.equal(highlighted.length, 5);
  assert.equal(await page.locator(".seat:not(.winner) .winning").count(), 0);
  assert.deepEqual(
    highlighted.sort(),
    bestFive.map((card) => `${formatCardName(card)}, winning card`).sort(),
  );
  await assertLayout(page, "arena-showdown");
});

test("an unknown match shows an error, and the guide has no horizontal overflow", async () => {
  const page = await felt.newPage();
  await page.goto("/arena/matches/none");
  await page.getByRole("alert").getByText("No match has that").waitFor();
  await page.goto("/agent-guide");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize()?.width);
});
