import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, assertLayout } from "../harness/checks";
import { getButton, setUpFelt } from "../harness/felt";
import { stopClock } from "../harness/transient-state";
import {
  acceptInvitation,
  clickMenuItem,
  getActionBar,
  getCheckOrCallButton,
  getHeading,
  getSeat,
  openTable,
  readHoleCards,
  startGame,
  waitForPot,
  waitForTurnOrder,
} from "./players";

const felt = setUpFelt();

/** Plays all-in hands until the pot is not split, and returns [loser, winner]. */
async function playUntilBust(ana: Page, bo: Page): Promise<[Page, Page]> {
  for (;;) {
    const [first, second] = await waitForTurnOrder(ana, bo);
    await getButton(first, "All-in").click();
    await getButton(first, /^All-in \d/).click();
    await getCheckOrCallButton(second).waitFor();
    const clock = await stopClock(second);
    await getCheckOrCallButton(second).click();
    await waitForPot(second, "4,000");

    // After 2000 ms the hole cards are revealed and only the flop is dealt.
    await clock.advance(2000);
    await second.locator(".board .card").first().waitFor();
    assert.equal(await second.locator(".board .card").count(), 3);
    assert.equal(await second.locator(".seat .card:not(.back)").count(), 4);

    await clock.advance(4000);
    await second.locator(".winner").first().waitFor();
    const isSplit = (await second.locator(".winner").count()) === 2;
    const callerWon = await second.locator(".hero.winner").isVisible();
    await clock.restart();
    if (!isSplit) return callerWon ? [first, second] : [second, first];
  }
}

test("a full game: settings, a bust and a rebuy, the standings, and Play again", async () => {
  const { ana, bo } = await startGame(felt, {
    async onLobby(host) {
      await getButton(host, "Stakes").click();
      await host.getByLabel("Starting stack").fill("2000");
      await host.getByLabel("Small blind").fill("25");
      await getButton(host, "Save").click();
      await host.getByRole("alert").getByText("small blind cannot be more").waitFor();
      await host.getByLabel("Big blind").fill("50");
      await host.getByLabel("Blinds rise").selectOption("Every 10 min");
      await host.getByLabel("Rebuys").check();
      await assertLayout(host, "stakes");
      await assertAccessible(host);
      await getButton(host, "Save").click();
      // Saving the settings resets `ready`, so it must complete before Bo sends `game.ready`.
      await host.getByRole("dialog").waitFor({ state: "detached" });
    },
  });
  await bo.getByText(/^25\/50 → .* in\s(10:00|9:)/).waitFor();

  const [loser, winner] = await playUntilBust(ana, bo);
  await winner.getByText("Waiting for a rebuy").waitFor();
  await getButton(loser, "Rebuy 2,000").click();

  const [first] = await waitForTurnOrder(ana, bo);
  await clickMenuItem(ana, "End game");
  await getButton(ana, "End game").click();
  await getHeading(bo, "Last hand").waitFor();
  await getButton(first, "Fold").click();

  await getHeading(bo, "Final standings").waitFor();
  const rows = await bo.getByRole("dialog").getByRole("row").allInnerTexts();
  assert.match(rows[1] ?? "", /2,000\s+[34],\d+\s+\+[12],\d+/);
  assert.match(rows[3] ?? "", /Total\s+6,000\s+6,000\s+0/);
  await assertLayout(bo, "standings");
  await assertAccessible(bo);

  const previousTableUrl = ana.url();
  await ana.getByRole("dialog").getByRole("button", { name: "Play again" }).click();
  await getButton(bo, "I’m ready").waitFor();
  await getSeat(ana, "Bo").getByText("2,000").waitFor();
  assert.notEqual(ana.url(), previousTableUrl);
  assert.equal(bo.url(), ana.url());

  await clickMenuItem(bo, "Earlier games");
  await getButton(bo, new RegExp(`^${previousTableUrl.slice(-6)}`)).click();
  await getButton(bo, /^Hand 1 /).waitFor();
  assert.deepEqual(await bo.getByRole("dialog").last().getByRole("row").allInnerTexts(), rows);
  await assertLayout(bo, "earlier-game");
  await assertAccessible(bo);
});

test("the host pauses, a player sits out and returns, and the room is transferred to another host", async () => {
  const { ana, bo } = await startGame(felt);
  const [first, second] = await waitForTurnOrder(ana, bo);
  await clickMenuItem(ana, "Pause");
  await first.getByText("Paused").waitFor();
  assert.equal(await getActionBar(first).count(), 0);
  await getButton(ana, "Resume").click();

  await clickMenuItem(second, "Sit out");
  await second.getByText("You sit out from the next hand.").waitFor();
  await getButton(first, "Fold").click();
  await first.getByText("Waiting for players").waitFor();
  await first.locator(".seat:not(.hero)").getByText("Sitting out").waitFor();
  await getButton(second, "Deal me in").click();
  await getHeading(ana, "Hand 2").waitFor();

  const cy = await acceptInvitation(await felt.newPage(), "Cy", ana.url());
  await cy.getByText("You are in the next hand").waitFor();

  await clickMenuItem(ana, "Players");
  await getButton(ana, "Remove Cy").waitFor();
  await assertLayout(ana, "players");
  await assertAccessible(ana);
  await getButton(ana, "Make host: Bo").click();
  await clickMenuItem(bo, "Players");
  await getButton(bo, "Remove Cy").click();
  await getButton(bo, "Remove player").click();
  await cy.getByText("The host removed you").waitFor();

  await getButton(ana, "Close").click();
  await clickMenuItem(ana, "Leave");
  await getButton(ana, "Leave and end game").click();
  await getButton(ana, "Open a table").waitFor();
  assert.doesNotMatch(ana.url(), /room=/);
});

test("a player moves to an empty seat, stays ready, and keeps it through a reload and the deal", async () => {
  const ana = await openTable(await felt.newPage(), "Ana");
  const bo = await acceptInvitation(await felt.newPage(), "Bo", ana.url());
  await getButton(ana, "Add bot").click();
  await getSeat(bo, "Baseline").waitFor();
  await getButton(bo, "I’m ready").click();
  await getButton(bo, "Not ready yet").waitFor();
  const listSeatNames = (page: Page) => page.locator(".seat-name").allTextContents();
  assert.deepEqual(await listSeatNames(bo), ["Bo", "Baseline", "Ana"]);

  await getButton(bo, "Sit here: seat 7").click();
  await getButton(ana, "Sit here: seat 2").waitFor();
  assert.deepEqual(await listSeatNames(ana), ["Ana", "Baseline", "Bo"]);
  assert.equal(await getButton(ana, "Sit here: seat 7").count(), 0);
  await getSeat(ana, "Bo").getByText("Ready", { exact: true }).waitFor();

  await getButton(ana, "Stakes").click();
  await ana.getByRole("combobox", { name: "Seats" }).selectOption("4");
  await getButton(ana, "Save").click();
  await ana.getByRole("alert").getByText("Bo is in seat 7").waitFor();
  await getButton(ana, "Close").click();

  // Whether `ready` survives a reload depends on when the server detects the old socket's close, so it is reset
  // first.
  await getButton(bo, "Not ready yet").click();
  await getButton(bo, "I’m ready").waitFor();
  await bo.reload();
  await getButton(bo, "I’m ready").click();
  await getButton(ana, "Start game").click();
  await readHoleCards(bo);
  assert.deepEqual(await listSeatNames(bo), ["Bo", "Ana", "Baseline"]);
  assert.equal(await getButton(bo, /^Sit here/).count(), 0);
});
