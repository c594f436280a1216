import assert from "node:assert/strict";
import { test } from "node:test";
import { getButton, setUpFelt } from "../harness/felt";
import { ADMIN_TOKEN } from "../harness/server";
import { assertLayoutAndAccessibility, readSnippet, signUp } from "../harness/steps";
import { watchForText } from "../harness/transient-state";
import { getActionBar, getHeading, startGame, waitForTurnOrder } from "../rooms/players";

const felt = setUpFelt();

/** Opens the operator page, and mocks status 404 for the paths that the shipped nginx configuration blocks. */
async function openOperatorPage() {
  const page = await felt.newPage();
  await page.route(
    (url) => /^\/(internal|metrics|debug)(\/|$)/.test(url.pathname),
    (route) => route.fulfill({ status: 404 }),
  );
  await page.goto("/operator/");
  return page;
}

test("an operator enters the token, reads the metrics, audits a hand and kicks a player", async () => {
  const { ana, bo } = await startGame(felt);
  const [first] = await waitForTurnOrder(ana, bo);
  await getActionBar(first).getByRole("button", { name: /^Fold/ }).click();
  await getHeading(first, "Hand 2").waitFor();

  const page = await openOperatorPage();
  await page.getByLabel("Admin token").fill("wrong");
  await getButton(page, "Unlock").click();
  await page.getByText("That is not the admin token.").waitFor();
  await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
  await getButton(page, "Unlock").click();
  await page.getByText("1 in a match").waitFor();
  assert.equal(
    await page
      .getByRole("row", { name: /Player’s action/ })
      .getByRole("cell")
      .last()
      .innerText(),
    "1",
  );
  await page.getByRole("row", { name: "Playing 1", exact: true }).waitFor();
  await assertLayoutAndAccessibility(page, "operator-overview");

  await getButton(page, "Actors").click();
  await page.locator("summary").getByText("lobby").click();
  await page.locator("summary").getByText("room", { exact: true }).waitFor();
  await assertLayoutAndAccessibility(page, "operator-actors");

  await getButton(page, "Rooms").click();
  await page.getByRole("link", { name: /In a match/ }).click();
  await page.getByRole("link", { name: /^Hand 1/ }).waitFor();
  for (const [query, expected] of [
    ["ZZZZZZ", page.getByText("No finished hands are stored")],
    [ana.url(), page.getByRole("link", { name: /^Hand 1/ })],
    ["r_unknown", page.getByText("No finished hands are stored")],
    [ana.url().slice(-6).toLowerCase(), page.getByRole("link", { name: /^Hand 1/ })],
  ] as const) {
    await page.getByLabel("Room or hand").fill(query);
    await getButton(page, "Look up").click();
    await expected.waitFor();
  }
  await assertLayoutAndAccessibility(page, "operator-room-code");
  await page.getByRole("link", { name: /^Hand 1/ }).click();
  await page.getByText("Audit passed").waitFor();
  await assertLayoutAndAccessibility(page, "operator-hand");
  const [download] = await Promise.all([page.waitForEvent("download"), getButton(page, "PHH").click()]);
  assert.match(download.suggestedFilename(), /\.phh$/);

  await getButton(page, "Kick Bo").click();
  const waitForConfirmation = await watchForText(page, ".toasts", "The user was disconnected.");
  await getButton(page, "Kick").click();
  await waitForConfirmation();
  await getHeading(bo, "You were disconnected").waitFor();
});

test("an operator kicks by username and resets a password, which ends the user's session", async () => {
  const olga = await felt.newPage();
  await olga.goto("/lab/");
  await signUp(olga, "olga");
  await getButton(olga, "olga").waitFor();
  await olga.goto("/texas-holdem/");
  await getButton(olga, "Open a table").click();
  await getButton(olga, "Start game").waitFor();

  const page = await openOperatorPage();
  await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
  await getButton(page, "Unlock").click();
  await getButton(page, "People").click();
  await page.getByLabel("User", { exact: true }).fill("nobody");
  await getButton(page, "Kick").click();
  await page.getByText("Nobody has that username").waitFor();
  await assertLayoutAndAccessibility(page, "operator-people");
  await page.getByLabel("User", { exact: true }).fill("Olga");
  await getButton(page, "Kick").click();
  await getButton(olga, "Connect again").click();
  await getButton(olga, "Start game").waitFor();

  await page.getByLabel("Account to reset").fill("olga");
  await getButton(page, "Reset password").click();
  const password = await readSnippet(page, "Password");
  assert.match(password, /^(\w{4}-){3}\w{4}$/);
  await page.mouse.click(2, 2);
  await assertLayoutAndAccessibility(page, "operator-password");
  await getButton(page, "Done").click();

  await getButton(olga, "Sign in").click();
  await olga.getByLabel("Username").fill("olga");
  await olga.getByLabel("Password").fill(password);
  await olga.keyboard.press("Enter");
  await getButton(olga, "Start game").waitFor();
});
