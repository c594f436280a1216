// User actions and locators for the rooms tests.
import type { BrowserContextOptions, Page } from "playwright-core";
import { type FeltFixture, getButton } from "../harness/felt";
import { stopClock } from "../harness/transient-state";

export async function openTable(page: Page, name: string): Promise<Page> {
  await page.goto("/texas-holdem/");
  await page.getByLabel("Your nickname").fill(name);
  await getButton(page, "Open a table").click();
  await getButton(page, "Start game").waitFor();
  return page;
}

export async function acceptInvitation(page: Page, name: string, link: string): Promise<Page> {
  await page.goto(link);
  await page.getByLabel("Your nickname").fill(name);
  await getButton(page, "Take a seat").click();
  await page.locator(".seat.hero").waitFor();
  return page;
}

interface GameOptions {
  browser?: BrowserContextOptions;
  /** Runs on Ana's page before it navigates. */
  beforeLoad?: (page: Page) => Promise<unknown>;
  /** Runs on Ana's page, in the lobby. */
  onLobby?: (page: Page) => Promise<unknown>;
}

/** Creates a room with Ana as host and Bo as guest, and waits for the first hand. */
export async function startGame(felt: FeltFixture, { browser, beforeLoad, onLobby }: GameOptions = {}) {
  const [ana, bo] = await Promise.all([felt.newPage(browser), felt.newPage(browser)]);
  await beforeLoad?.(ana);
  await openTable(ana, "Ana");
  await acceptInvitation(bo, "Bo", ana.url());
  await onLobby?.(ana);
  await getButton(bo, "I’m ready").click();
  await getButton(ana, "Start game").click();
  await Promise.all([ana, bo].map((page) => getHeading(page, "Hand 1").waitFor()));
  return { ana, bo };
}

export const getSeat = (page: Page, name: string) =>
  page.locator(".seat").filter({ has: page.getByTitle(name, { exact: true }) });
export const getHeading = (page: Page, name: string | RegExp) =>
  page.getByRole("heading", { name, exact: true });
export const getActionBar = (page: Page) => page.getByRole("form", { name: "Your turn" });
export const getCheckOrCallButton = (page: Page) =>
  getActionBar(page).getByRole("button", { name: /^(Check|Call)/ });
export const getWinnerList = (page: Page) => page.getByRole("list", { name: "Winners" });
export const waitForPot = (page: Page, amount: number | string) =>
  page.locator(".total b").getByText(String(amount), { exact: true }).waitFor();

export async function readHoleCards(page: Page): Promise<(string | null)[]> {
  const cards = page.locator(".hero .card:not(.back)");
  await cards.first().waitFor();
  return cards.evaluateAll((all) => all.map((card) => card.ariaLabel));
}

export async function clickMenuItem(page: Page, item: string): Promise<void> {
  await getButton(page, "Menu").click();
  await page.getByRole("dialog").getByRole("button", { name: item, exact: true }).click();
}

/** Waits until `one` or `other` is to act, and returns [actor, opponent]. */
export function waitForTurnOrder(one: Page, other: Page): Promise<[Page, Page]> {
  const waitForTurn = async (first: Page, second: Page): Promise<[Page, Page]> => {
    await getActionBar(first).waitFor();
    return [first, second];
  };
  return Promise.any([waitForTurn(one, other), waitForTurn(other, one)]);
}

/** Checks or calls until the hand has a winner. The result stays visible until the returned clock is restarted. */
export async function callDown(page: Page) {
  const clock = await stopClock(page, ".result");
  for (;;) {
    await getCheckOrCallButton(page).or(getWinnerList(page)).waitFor();
    if (await getWinnerList(page).isVisible()) return clock;
    await getCheckOrCallButton(page).click();
  }
}
