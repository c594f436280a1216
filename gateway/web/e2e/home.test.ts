import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertLayout } from "./harness/checks";
import { getButton, setUpFelt } from "./harness/felt";
import { clickMenuItem, getSeat, openTable } from "./rooms/players";

const felt = setUpFelt({ ACTION_TIMEOUT_MS: "1000" });

test("the home page links to the four sections, and supports sign-up, sign-out and sign-in", async () => {
  const page = await felt.newPage();
  await page.goto("/");
  await getButton(page, "Sign in").waitFor();
  const sectionLinks = await page
    .locator("a.door")
    .evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  assert.deepEqual(sectionLinks, ["/texas-holdem/", "/tournaments/", "/arena/", "/lab/"]);
  await assertLayout(page, "home");
  await assertAccessible(page);

  const submitCredentials = async (password: string) => {
    await page.getByLabel("Username").fill("ana");
    await page.getByLabel("Password").fill(password);
    await page.keyboard.press("Enter");
  };
  await getButton(page, "Sign in").click();
  await getButton(page, /Create an account/).click();
  await assertLayout(page, "sign-up");
  await assertAccessible(page);
  await submitCredentials("short");
  assert.equal(await page.locator("input[type=password]:invalid").count(), 1);
  await submitCredentials("four of a kind");
  await getButton(page, "ana").click();
  await getButton(page, "Sign out").click();

  await getButton(page, "Sign in").click();
  await submitCredentials("three of a kind");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await submitCredentials("four of a kind");
  await getButton(page, "ana").waitFor();
});

test("an invitation has a link to copy and a code to type, and an invalid code shows an error", async () => {
  const host = await openTable(await felt.newPage(), "Ana");
  await getButton(host, "Invite friends").click();
  await host.getByRole("img", { name: /QR code/ }).waitFor();
  await host.getByRole("dialog").getByText(host.url().slice(-6), { exact: true }).waitFor();
  await assertLayout(host, "invite");
  await assertAccessible(host);
  await getButton(host, "Copy link").click();
  await host.keyboard.press("Escape");
  // The dialog restores focus to its opener when it unmounts.
  await host.locator("dialog").waitFor({ state: "detached" });
  await host.evaluate("document.body.append(document.createElement('textarea'))");
  await host.locator("textarea").press("ControlOrMeta+v");
  assert.equal(await host.locator("textarea").inputValue(), host.url());

  const guest = await felt.newPage();
  await guest.goto("/");
  await guest.getByRole("link", { name: "Join with a code" }).click();
  await guest.getByLabel("Your nickname").fill("Bo");
  await guest.getByLabel("Table code").fill("ZZZZZZ");
  await getButton(guest, "Join the table").click();
  await guest.getByRole("alert").waitFor();
  await assertLayout(guest, "join");
  await assertAccessible(guest);
  await guest.getByLabel("Table code").fill(host.url().slice(-6).toLowerCase());
  await guest.keyboard.press("Enter");
  await getSeat(host, "Bo").waitFor();

  const link = host.url();
  await clickMenuItem(host, "Close table");
  await getButton(host, "Close table").click();
  await guest.getByText("The table was closed.").waitFor();
  await guest.goto(link);
  await guest.getByRole("alert").waitFor();
  await getButton(guest, "Open a table").waitFor();
});

test("a new guest plays a bot, and a turn timeout is logged as an automatic action", async () => {
  const page = await openTable(await felt.newPage(), "Ana");
  await getButton(page, "Add bot").click();
  await getButton(page, "Start game").click();
  await getButton(page, "Hand log").click();
  await page
    .getByRole("dialog")
    .getByRole("region")
    .getByText(/^Ana .*automatic: out of time/)
    .first()
    .waitFor();
});
