import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible } from "../harness/checks";
import { getButton, setUpFelt, VIEWPORTS } from "../harness/felt";
import {
  callDown,
  clickMenuItem,
  getActionBar,
  getCheckOrCallButton,
  getHeading,
  getSeat,
  readHoleCards,
  startGame,
  waitForPot,
  waitForTurnOrder,
} from "./players";

const felt = setUpFelt();

/** Mocks sound and vibration, and records their use in the page's global `alerts`. */
const listenForAlerts = (page: Page) =>
  page.addInitScript(`
    globalThis.alerts = new Set();
    navigator.vibrate = () => alerts.add("vibration");
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => alerts.add("sound");`);

test("two browsers and a bot play to a showdown, and on to the next hand", async () => {
  const { ana, bo } = await startGame(felt, {
    async onLobby(host) {
      await getSeat(host, "Bo").getByText("Not ready").waitFor();
      assert.ok(await getButton(host, "Start game").isDisabled());
      await getButton(host, "Add bot").click();
    },
  });
  assert.equal(await ana.evaluate("isSecureContext"), false, "expected an insecure context (plain HTTP)");
  await ana.locator(".hero").getByRole("img", { name: / of / }).first().waitFor();
  assert.equal(await ana.locator(".seat").count(), 3);
  assert.equal(await getSeat(ana, "Bo").locator(".card.back").count(), 2);

  const [anaView, boView] = await Promise.all(
    [ana, bo].map(async (page) => {
      const clock = await callDown(page);
      const showdown = await page.evaluate(() => ({
        result: document.querySelector(".result")?.textContent,
        shown: [...document.querySelectorAll(".seat:not(.dimmed) .card")]
          .map((card) => card.ariaLabel)
          .sort(),
        highlighted: document.querySelectorAll(".table .winning").length,
        chips: [...document.querySelectorAll(".seat-stack")].reduce(
          (sum, stack) => sum + Number(stack.textContent?.replace(",", "")),
          0,
        ),
      }));
      await clock.restart();
      return showdown;
    }),
  );
  assert.deepEqual(anaView, boView);
  assert.ok(anaView && anaView.shown.length >= 4 && anaView.shown.every(Boolean) && anaView.highlighted >= 5);
  assert.equal(anaView.chips, 1500);
  // After a bust the game may be over, or the bot may fold the second hand at once.
  await getHeading(ana, /^(Hand [2-9]|Final standings)$/).waitFor();
});

test("a player is alerted, sizes a raise, and acts by keyboard or pre-action", async () => {
  const { ana, bo } = await startGame(felt, {
    browser: { viewport: VIEWPORTS.desktop },
    beforeLoad: listenForAlerts,
  });
  const [first, second] = await waitForTurnOrder(ana, bo);
  await first.waitForFunction(() => document.title.includes("Your turn"));
  await first.locator("#announcements").getByText("Your turn. 5 to call.").waitFor({ state: "attached" });
  assert.doesNotMatch(await second.title(), /Your turn/);

  // A check pre-action is cancelled by a raise.
  await getButton(second, "Check in turn").click();
  const amount = first.getByLabel("Raise amount");
  await getButton(first, "Pot").click();
  assert.equal(await amount.inputValue(), "30");
  await first.getByLabel("Raise size").press("End");
  await getButton(first, /^All-in 500/).waitFor();
  // Waits for INPUT_GUARD_MS to elapse; until then the buttons and Enter are disabled.
  await getButton(first, "Fold").click({ trial: true });
  await amount.fill("12");
  assert.ok(await getButton(first, /^Raise to/).isDisabled());
  await amount.fill("37");
  await amount.press("Enter");
  await getButton(second, /^Call 27/).click({ trial: true });
  await second.keyboard.press("c");

  // On the flop the big blind acts first, and folding instead of checking requires confirmation.
  await first.locator(".board .card").first().waitFor(); // A pre-action selected before the flop would expire.
  await getButton(first, "Check / fold").click();
  await first
    .locator(".hero .tag")
    .getByText(/card|pair|kind|straight|flush|house/i)
    .waitFor();
  await getButton(second, "Fold").click();
  await assertAccessible(second);
  await getButton(second, "Cancel").click();
  await second.keyboard.press("h");
  await getButton(second, /^Bet 37/).waitFor();
  await second.keyboard.press("r");
  const log = first.getByRole("region", { name: "Hand log" });
  await log.getByText("folds").waitFor();
  await log.getByText("wins 74").waitFor();
  assert.deepEqual(await ana.evaluate("[...alerts].sort()"), ["sound", "vibration"]);
});

test("a reload keeps the seat, the cards, the preferences and the log", async () => {
  const { ana, bo } = await startGame(felt, { browser: { viewport: VIEWPORTS.desktop } });
  const [second, first] = await waitForTurnOrder(ana, bo);
  await getButton(second, "Fold").click();
  await getHeading(ana, "Hand 2").waitFor();
  await getCheckOrCallButton(first).click();
  await getCheckOrCallButton(second).click();
  await getButton(second, /^Bet 10/).click();
  await waitForPot(ana, 30);
  const log = ana.getByRole("region", { name: "Hand log" }).getByRole("listitem");
  const readLogLines = async () => (await log.allTextContents()).map((line) => line.trim());
  const linesBeforeReload = await readLogLines();
  assert.match(
    linesBeforeReload.join("\n"),
    /^Hand 1 .*folds\n.* wins 10\nHand 2 .*calls 5\n.*Flop\n.* bets 10$/s,
  );

  await clickMenuItem(ana, "Preferences");
  await ana.getByLabel("Four-colour deck").check();
  const cards = await readHoleCards(ana);
  await ana.reload();
  await ana.locator(".hero .four-colour").first().waitFor();
  assert.deepEqual(await readHoleCards(ana), cards);

  await log.getByText(/^Hand 1/).waitFor();
  await log.getByText(/^Hand 2/).waitFor();
  assert.deepEqual(await readLogLines(), linesBeforeReload);

  await getCheckOrCallButton(first).click();
  await getActionBar(second).waitFor();
  await waitForPot(first, 40);
  await log.getByText("calls 10").waitFor();

  // The log stays scrolled to its end after an orientation change.
  await ana.setViewportSize(VIEWPORTS.phone);
  await getButton(ana, "Hand log").click();
  await ana.locator("dialog .log").waitFor();
  await ana.setViewportSize(VIEWPORTS.landscape);
  await ana.waitForFunction(() => {
    const box = document.querySelector("dialog .log");
    return box && box.scrollTop > 0 && box.scrollHeight - box.scrollTop - box.clientHeight < 2;
  });
});
