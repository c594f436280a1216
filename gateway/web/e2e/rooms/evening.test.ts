import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { getButton, saveScreenshot, setUpFelt } from "../harness/felt";
import { changeSettings, readInvitationLink, requestSeat, submitBuyIn } from "./lobby-steps";
import { clickMenuItem, getCheckOrCallButton, getHeading, openTable } from "./players";

const felt = setUpFelt();

const BUY_INS = { Bo: 200, Чен: 300, 小明: 400, "=Di": 1000, Ed: 2000 };

/** Checks or calls on every turn until the standings are displayed. */
async function playUntilStandings(page: Page): Promise<void> {
  const standings = getHeading(page, "Final standings");
  while (!(await standings.isVisible())) {
    // A timeout means that another player is to act, or that the server is down.
    await getCheckOrCallButton(page)
      .click({ timeout: 3000 })
      .catch((error) => assert.equal(error.name, "TimeoutError"));
  }
}

test("six players and a television play with every option on, through a crash, and agree on the ledger", {
  timeout: 300_000,
}, async () => {
  const ana = await openTable(await felt.newPage(), "Ana");
  await changeSettings(ana, async () => {
    await getButton(ana, "Cash game").click();
    await ana.getByLabel("Bomb pot").selectOption("3");
  });
  const tv = await felt.newPage({ viewport: { width: 1920, height: 1080 } });
  await tv.goto(await readInvitationLink(ana, "For a TV"));
  const guests: Page[] = [];
  for (const [name, buyIn] of Object.entries(BUY_INS)) {
    const guest = await felt.newPage();
    await requestSeat(guest, name, ana.url());
    await submitBuyIn(guest, buyIn);
    await getButton(ana, "Approve").click();
    await getButton(guest, "I’m ready").click();
    await getButton(guest, /^Chat/).click();
    await getButton(guest, "👍").click();
    guests.push(guest);
  }
  await getButton(ana, "Start game").click();
  const players = [ana, ...guests];

  async function crashAndEndGame() {
    await tv.locator(".board .card:not(.back)").first().waitFor({ timeout: 0 });
    await saveScreenshot(tv, "evening-tv");
    await felt.server.kill();
    await tv.getByText("Reconnecting…").waitFor();
    await felt.server.start();
    await getHeading(tv, "Hand 3").waitFor({ timeout: 0 });
    await clickMenuItem(ana, "End game");
    await ana.getByRole("dialog").getByRole("button", { name: "End game" }).click();
  }
  await Promise.all([crashAndEndGame(), ...players.map(playUntilStandings)]);

  await tv.locator(".podium").waitFor();
  const ledgers = await Promise.all(
    [...players, tv].map((page) =>
      page.getByRole("table", { name: "Ledger" }).last().getByRole("row").allTextContents(),
    ),
  );
  for (const ledger of ledgers) assert.deepEqual(ledger, ledgers[0]);
  assert.equal(ledgers[0]?.at(-1), ["Total", "4,400", "4,400", "0"].join(""));
  await getButton(ana, "Settle up").click();
  const payments = ana.getByRole("list", { name: "Who pays whom" }).getByRole("listitem");
  await payments.first().waitFor();
  assert((await payments.count()) < players.length);
});
