import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { getButton, setUpFelt } from "./harness/felt";
import { assertLayoutAndAccessibility, signUp } from "./harness/steps";
import { watchForText } from "./harness/transient-state";
import { getSeat } from "./rooms/players";

const felt = setUpFelt();

async function signIn(page: Page, username: string, password: string): Promise<void> {
  await getButton(page, "Sign in").click();
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
  await getButton(page, username).waitFor();
}

test("changing the password signs the other devices out, on an idle page and on a failed request", async () => {
  const [laptop, idle, active] = await Promise.all([felt.newPage(), felt.newPage(), felt.newPage()]);
  await idle.clock.install();
  await Promise.all([laptop.goto("/lab/"), idle.goto("/"), active.goto("/lab/")]);
  await signUp(laptop, "olga");
  await getButton(laptop, "olga").click();
  for (const page of [idle, active]) await signIn(page, "olga", "correct horse");

  await getButton(laptop, "Change password").click();
  const submitPasswordChange = async (current: string, repeated: string) => {
    await laptop.getByLabel("Current password").fill(current);
    await laptop.getByLabel("New password", { exact: true }).fill("battery staple");
    await laptop.getByLabel("Repeat the new password").fill(repeated);
    await laptop.keyboard.press("Enter");
  };
  await submitPasswordChange("correct horse", "battery stable");
  await laptop.getByText("The two new passwords differ.").waitFor();
  await submitPasswordChange("wrong horse", "battery staple");
  await laptop.getByText("The current password is wrong.").waitFor();
  await assertLayoutAndAccessibility(laptop, "change-password");
  const waitForNotice = await watchForText(active, ".toasts", "Your session has ended. Sign in again.");
  await submitPasswordChange("correct horse", "battery staple");
  await laptop.getByRole("dialog").waitFor({ state: "detached" });

  await waitForNotice();
  await assertLayoutAndAccessibility(active, "session-ended");
  await signIn(active, "olga", "battery staple");
  await idle.clock.fastForward(30_000);
  await getButton(idle, "Sign in").waitFor();
  await laptop.reload();
  await getButton(laptop, "olga").waitFor();
});

test("a guest is warned before signing in, and keeps the seat by registering", async () => {
  const page = await felt.newPage();
  await page.goto("/texas-holdem/#join");
  await page.getByLabel("Your nickname").fill("Ana");
  await page.getByLabel("Table code").fill("ZZZZZZ");
  await getButton(page, "Join the table").click();
  await getButton(page, "Ana").click();
  await getButton(page, "Sign in to an account").click();
  await page.getByRole("note").getByText("you lose any seat").waitFor();
  await assertLayoutAndAccessibility(page, "guest-sign-in");

  await page.goto("/texas-holdem/");
  await getButton(page, "Open a table").click();
  await getButton(page, "Start game").waitFor();
  const tableUrl = page.url();
  await page.goto("/");
  await getButton(page, "Ana").click();
  await getButton(page, "Create an account").click();
  await page.getByLabel("Username").fill("ana");
  await page.getByLabel("Password").fill("correct horse");
  await getButton(page, "Create account").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await page.goto(tableUrl);
  await getButton(page, "Start game").waitFor();
  assert.equal(await getSeat(page, "Ana").count(), 1);
});

test("signing in and signing out require confirmation while a guest has a seat", async () => {
  const page = await felt.newPage();
  await page.goto("/");
  await page.evaluate(async () => {
    const response = await fetch("/api/auth/guest", { method: "POST", body: '{"displayName": "Bo"}' });
    const activeSeat = { userId: (await response.json()).user.id, roomCode: "AB3K9M" };
    localStorage.setItem("felt.v1.activeSeat", JSON.stringify(activeSeat));
  });
  await page.reload();
  await getButton(page, "Bo").click();
  await getButton(page, "Sign in to an account").click();
  await page.getByText("You have a seat at table AB3K9M").waitFor();
  assert.equal(await page.getByLabel("Username").count(), 0);
  await assertLayoutAndAccessibility(page, "seat-warning");
  await getButton(page, "Sign in anyway").click();
  await page.getByLabel("Username").waitFor();
  await getButton(page, "Close").click();

  await getButton(page, "Bo").click();
  await getButton(page, "Sign out").click();
  await page.getByText("You have a seat at table AB3K9M").waitFor();
  await getButton(page, "Sign out anyway").click();
  await getButton(page, "Sign in").waitFor();
});

test("errors show no API field names", async () => {
  const page = await felt.newPage();
  await page.goto("/texas-holdem/");
  await page.getByLabel("Your nickname").fill("\u200b");
  await getButton(page, "Open a table").click();
  assert.equal(await page.getByRole("alert").innerText(), "Your name must not be empty.");
  await assertLayoutAndAccessibility(page, "field-name");
  await page.goto("/arena/players/unknown");
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /urlId/i);
});

test("an unknown path returns status 404 and a page with a link to the home page", async () => {
  const page = await felt.newPage();
  assert.equal((await page.goto("/no/such/page"))?.status(), 404);
  await page.getByText("There is no page at this address").waitFor();
  await assertLayoutAndAccessibility(page, "not-found");
  await page.getByRole("main").getByRole("link", { name: "Home" }).click();
  await page.getByRole("link", { name: "Start a game" }).waitFor();
});
