// Joining, leaving and removal, against the real server.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, assertLayout } from "../harness/checks";
import { getButton, setUpFelt } from "../harness/felt";
import {
  acceptInvitation,
  clickMenuItem,
  getActionBar,
  getHeading,
  getSeat,
  openTable,
  startGame,
  waitForTurnOrder,
} from "./players";

const felt = setUpFelt();

/** Folds the first turn of hand `handNumber`, which only `one` and `other` are dealt into. */
async function foldHand(one: Page, other: Page, handNumber: number): Promise<void> {
  await Promise.all([one, other].map((page) => getHeading(page, `Hand ${handNumber}`).waitFor()));
  const [actor] = await waitForTurnOrder(one, other);
  await getButton(actor, "Fold").click();
}

test("a newcomer can wait for the big blind, or post one", async () => {
  const { ana, bo } = await startGame(felt);
  const cy = await acceptInvitation(await felt.newPage(), "Cy", ana.url());
  await cy.getByText("You post a big blind of 10").waitFor();
  await assertLayout(cy, "owes-big-blind");
  await getButton(cy, "Wait for big blind").click();
  await getSeat(ana, "Cy").getByText("Waits for BB").waitFor();
  await assertLayout(cy, "waits-for-big-blind");
  await getButton(cy, "Post 10 and play").click();
  await getSeat(ana, "Cy").getByText("Next hand").waitFor();

  await foldHand(ana, bo, 1);
  await cy.locator(".hero .card").first().waitFor();
  await cy
    .locator(".log")
    .getByText(/^Cy posts (a|the) big blind/)
    .waitFor({ state: "attached" });
  await getSeat(cy, "Cy").getByText("490", { exact: true }).waitFor();
});

test("a removed player cannot rejoin until the host readmits them", async () => {
  const ana = await openTable(await felt.newPage(), "Ana");
  const sameNamePlayer = await acceptInvitation(await felt.newPage(), "Ana", ana.url());
  await clickMenuItem(ana, "Players");
  await getButton(ana, "Remove Ana 2").click();
  await getButton(ana, "Remove player").click();
  await sameNamePlayer.getByText("The host removed you").waitFor();
  await sameNamePlayer.goto(ana.url());
  await sameNamePlayer.getByText("The host removed you").waitFor();
  await assertLayout(sameNamePlayer, "removed");
  await assertLayout(ana, "removed-list");
  await assertAccessible(ana);

  await getButton(ana, /^Let back: Ana/).click();
  await ana.getByText("can join again").waitFor();
  await getButton(sameNamePlayer, "Try again").click();
  await getButton(sameNamePlayer, "I’m ready").waitFor();
});

test("joining a full table shows an error, and a double click on Remove frees exactly one seat", async () => {
  const ana = await openTable(await felt.newPage(), "Ana");
  for (let seatCount = 2; seatCount <= 9; seatCount++) {
    await getButton(ana, "Add bot").click();
    await ana
      .locator(".seat")
      .nth(seatCount - 1)
      .waitFor();
  }
  const bo = await felt.newPage();
  await bo.goto(ana.url());
  await bo.getByLabel("Your nickname").fill("Bo");
  await assertLayout(bo, "invitation");
  await getButton(bo, "Take a seat").click();
  await bo.getByRole("alert").getByText("is full").waitFor();

  await clickMenuItem(ana, "Players");
  // The confirmation's button opens under the last row's button.
  await getButton(ana, /^Remove /)
    .last()
    .dblclick({ delay: 50 });
  await getButton(ana, "Remove bot").dblclick({ delay: 50 });
  await getButton(bo, "Try again").click();
  await getButton(bo, "I’m ready").waitFor();
  assert.equal(await bo.locator(".seat").count(), 9);
});

test("Leave and Remove warn before they end the game, and an absent player follows Play again", async () => {
  const { ana, bo } = await startGame(felt);
  await clickMenuItem(bo, "Leave");
  await bo.getByText("This ends the game for everyone").waitFor();
  await assertLayout(bo, "leave-warning");
  await getButton(bo, "Cancel").click();
  await clickMenuItem(ana, "Players");
  await getButton(ana, "Remove Bo").click();
  await getButton(ana, "Remove and end game").waitFor();
  await getButton(ana, "Cancel").click();
  await getButton(ana, "Close").click();

  await clickMenuItem(ana, "End game");
  await getButton(ana, "End game").click();
  await getButton((await waitForTurnOrder(ana, bo))[0], "Fold").click();
  await getHeading(bo, "Final standings").waitFor();
  const finishedUrl = bo.url();
  await bo.goto("/");
  await ana.getByRole("dialog").getByRole("button", { name: "Play again" }).click();
  await getButton(ana, "Start game").waitFor();
  await bo.goto(finishedUrl);
  await getButton(bo, "I’m ready").waitFor();
  assert.equal(bo.url(), ana.url());
});

test("a reconnecting player sees a summary of the missed hands", async () => {
  const { ana, bo } = await startGame(felt);
  const [actor, absent] = await waitForTurnOrder(ana, bo);
  const tableUrl = absent.url();
  await absent.goto("/");
  await getSeat(actor, absent === ana ? "Ana" : "Bo")
    .getByText("Away")
    .waitFor();
  await getButton(actor, "Fold").click();
  await getActionBar(actor).waitFor({ state: "detached" });
  await actor.locator(".log").getByText(/wins/).waitFor({ state: "attached" });

  await absent.goto(tableUrl);
  await absent.getByText(/1 hand finished\..* Your stack is up 5\./).waitFor();
  await assertLayout(absent, "missed");
  await assertAccessible(absent);
  await getButton(absent, "Dismiss").click();
  await absent.locator(".missed").waitFor({ state: "detached" });
});

test("a seated guest is warned before signing in on another page, until the seat is released", async () => {
  const ana = await openTable(await felt.newPage(), "Ana");
  const tableUrl = ana.url();
  const openSignIn = async () => {
    await ana.goto("/");
    await getButton(ana, /Ana/).click();
    await getButton(ana, "Sign in to an account").click();
  };
  await openSignIn();
  await ana.getByText(`You have a seat at table ${tableUrl.slice(-6)}`).waitFor();

  await ana.goto(tableUrl);
  await clickMenuItem(ana, "Leave");
  await getButton(ana, "Leave").click();
  await getButton(ana, "Open a table").waitFor();
  await openSignIn();
  await ana.getByLabel("Username").waitFor();
});
