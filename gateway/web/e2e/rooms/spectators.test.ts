import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../harness/checks";
import { getButton, saveScreenshot, setUpFelt } from "../harness/felt";
import { assertLayoutAndAccessibility } from "../harness/steps";
import { changeSettings, getToggle, readInvitationLink, requestSeat, submitBuyIn } from "./lobby-steps";
import { clickMenuItem, getHeading, getSeat, openTable, startGame, waitForTurnOrder } from "./players";

const felt = setUpFelt();

test("a television shows no hole cards, resumes after a crash and follows Play again", async () => {
  const { ana, bo } = await startGame(felt);
  const tv = await felt.newPage({ viewport: { width: 1920, height: 1080 } });
  await tv.goto(await readInvitationLink(ana, "For a TV"));
  await getHeading(tv, "Hand 1").waitFor();
  await getSeat(tv, "Bo").locator(".card.back").first().waitFor();
  assert.equal(await tv.locator(".seat .card:not(.back)").count(), 0);
  const { width = 0 } = (await tv.locator(".table").boundingBox()) ?? {};
  assert(width > 1150, `the table is ${width}px wide, expected more than 1150px`);
  await assertAccessible(tv);

  await felt.server.kill();
  await tv.getByText("Reconnecting…").waitFor();
  await felt.server.start();
  await clickMenuItem(ana, "End game");
  await ana.getByRole("dialog").getByRole("button", { name: "End game" }).click();
  await getButton((await waitForTurnOrder(ana, bo))[0], "Fold").click();
  await tv.getByText("The host ended the game after 1 hand.").waitFor();
  await saveScreenshot(tv, "tv-standings");

  const previousUrl = tv.url();
  await ana.getByRole("dialog").getByRole("button", { name: "Play again" }).click();
  await tv.getByText("The game has not started yet.").waitFor();
  assert.notEqual(tv.url(), previousUrl);
  assert.equal(tv.url(), `${ana.url().replace("?room=", "?watch=")}&tv`);
});

test("a visitor watches a full table, and a spectator without a nickname takes a free seat", async () => {
  const [ana, bo, cy] = await Promise.all([felt.newPage(), felt.newPage(), felt.newPage()]);
  await openTable(ana, "Ana");
  await changeSettings(ana, () => ana.getByRole("combobox", { name: "Seats" }).selectOption("2"));
  await getButton(ana, "Add bot").click();
  await getButton(ana, "Start game").click();

  await requestSeat(bo, "Bo", ana.url());
  await bo.getByText(/is full/).waitFor();
  await getButton(bo, "Watch").click();
  await getButton(bo, "No free seat").waitFor();
  await cy.goto(ana.url());
  await getButton(cy, "Watch").click();
  await cy.getByText("You are watching").waitFor();
  await assertLayoutAndAccessibility(cy, "spectator");

  await changeSettings(ana, async () => {
    await ana.getByRole("combobox", { name: "Seats" }).selectOption("3");
    await ana.getByLabel("Maximum buy-in", { exact: true }).fill("900");
    await getToggle(ana, "Host approval").check();
  });
  await getButton(cy, "Take a seat").click();
  await cy.getByLabel("Your nickname").fill("Cy");
  await cy.keyboard.press("Enter");
  await submitBuyIn(cy, 800);
  await getButton(cy, "Cancel request").waitFor();
  await getButton(ana, "Approve").click();
  await getSeat(cy, "Cy").getByText("800").waitFor();
  assert.equal(cy.url(), ana.url());

  await changeSettings(ana, () => getToggle(ana, "Spectators").uncheck());
  await bo.getByText("The host has turned spectators off.").waitFor();
  await bo.goto(ana.url().replace("?room=", "?watch="));
  await bo.getByText("This table does not allow spectators.").waitFor();
});

test("a player who opens the link to watch sees no hole cards, and can return to the seat", async () => {
  const { bo } = await startGame(felt);
  await bo.goto(await readInvitationLink(bo, "To watch"));
  await getSeat(bo, "Bo").locator(".card.back").first().waitFor();
  assert.equal(await bo.locator(".seat .card:not(.back)").count(), 0);
  await getButton(bo, "Back to your seat").click();
  await getSeat(bo, "Bo").locator(".card:not(.back)").first().waitFor();
});
