// A proxy between one page and the real server, and the locators of the deal verifier.
import { spawnSync } from "node:child_process";
import type { Locator, Page } from "playwright-core";
import type { Proof } from "../../src/rooms/fairness/hand-record";
import type { ServerMessage } from "../../src/rooms/net/messages";
import type { Request } from "../../src/wire/rooms";
import { getButton } from "../harness/felt";
import { getActionBar, getCheckOrCallButton, getHeading, waitForTurnOrder } from "./players";

/** Each hook may modify its argument. A message is not forwarded if its hook returns false. */
export class DealProxy {
  readonly requests: Request[] = [];
  onRequest: (request: Request) => unknown = () => {};
  onMessage: (message: ServerMessage) => unknown = () => {};
  onProof: (proof: Proof) => unknown = () => {};
  sendToPage = (_: object) => {};

  constructor(private readonly serverUrl: string) {}

  readonly attachToPage = async (page: Page) => {
    await page.routeWebSocket("**/ws/poker", (socket) => {
      const server = socket.connectToServer();
      this.sendToPage = (message) => socket.send(JSON.stringify(message));
      socket.onMessage((text) => {
        const request = JSON.parse(String(text));
        this.requests.push(request);
        if (this.onRequest(request) !== false) server.send(JSON.stringify(request));
      });
      server.onMessage((text) => {
        const message = JSON.parse(String(text));
        if (this.onMessage(message) !== false) socket.send(JSON.stringify(message));
      });
    });
    await page.route("**/proof", async (route) => {
      // The page's host name resolves only in the browser.
      const url = this.serverUrl + new URL(route.request().url()).pathname;
      const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
      const response = await fetch(url, { headers: { cookie } });
      const json = await response.json();
      if (response.ok) this.onProof(json);
      await route.fulfill({ status: response.status, json });
    });
  };

  listRevealedSecrets(handNumber: number): string[] {
    return this.requests.flatMap((request) => (request.handNumber === handNumber && request.secret) || []);
  }
}

export const getAlarm = (page: Page) => page.getByRole("dialog", { name: "This deal failed its check" });
export const getBanner = (page: Page) => page.locator(".fairness-banner");

/** Folds the heads-up hand `handNumber`. */
export async function foldHand(handNumber: number, one: Page, other: Page): Promise<void> {
  await Promise.all([one, other].map((page) => getHeading(page, `Hand ${handNumber}`).waitFor()));
  const [actor] = await waitForTurnOrder(one, other);
  await getActionBar(actor).getByRole("button", { name: "Fold" }).click();
}

export async function goAllIn(one: Page, other: Page): Promise<void> {
  const [actor, caller] = await waitForTurnOrder(one, other);
  await actor.locator(".presets .button").last().click();
  await getActionBar(actor)
    .getByRole("button", { name: /^(All-in|Raise to)/ })
    .last()
    .click();
  await getCheckOrCallButton(caller).click();
}

/** Opens the list of results, and waits until it has one for `handNumber`. */
export async function openResult(page: Page, handNumber: number): Promise<Locator> {
  await getButton(page, /^Fair deal:/).click();
  const row = page.locator(".fairness-results li").filter({ hasText: `Hand ${handNumber} ·` });
  await row.waitFor();
  return row;
}

/** Clicks the download `button`, and runs `felt verify` on the file. */
export async function verifyDownload(button: Locator) {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  const filePath = await download.path();
  const { status, stdout, stderr } = spawnSync(process.env.FELT_BIN ?? "", ["verify", filePath], {
    encoding: "utf8",
  });
  return { status, output: stdout + stderr, filePath };
}
