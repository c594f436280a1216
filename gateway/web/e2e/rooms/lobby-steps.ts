// User actions for the tests of settings, money, chat and spectators.
import type { Page } from "playwright-core";
import { getButton } from "../harness/felt";
import { clickMenuItem } from "./players";

/** Opens the host's settings with all options, calls `edit` and saves. */
export async function changeSettings(host: Page, edit: () => Promise<unknown>): Promise<void> {
  await clickMenuItem(host, "Stakes");
  await getButton(host, "More options").click();
  await edit();
  await getButton(host, "Save").click();
  await host.getByRole("dialog").waitFor({ state: "detached" });
}

export const getToggle = (page: Page, label: string) =>
  page.getByRole("checkbox", { name: new RegExp(`^${label}`) });

export const closeDialog = (page: Page) => getButton(page, "Close").click();

/** Follows an invitation up to the first response of the server, which may not be a seat. */
export async function requestSeat(page: Page, name: string, link: string): Promise<void> {
  await page.goto(link);
  await page.getByLabel("Your nickname").fill(name);
  await getButton(page, "Take a seat").click();
}

/** Enters `amount` in the buy-in form and submits it. */
export async function submitBuyIn(page: Page, amount: number): Promise<void> {
  await page.getByLabel(/^Chips, from/).fill(String(amount));
  await page.keyboard.press("Enter");
}

/** Opens the invitation dialog, and returns the link of the kind whose button is `label`. */
export async function readInvitationLink(page: Page, label: string): Promise<string> {
  await clickMenuItem(page, "Invite");
  await getButton(page, label).click();
  const link = await page.locator(".invite-link").innerText();
  await closeDialog(page);
  return link;
}
