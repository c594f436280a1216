// User actions for the tournament tests. They use selectors instead of texts, so they work in every language.
import type { Page } from "playwright-core";
import type { Language } from "../../src/i18n/language";
import type { Settings, View } from "../../src/wire/tournament";
import type { FeltFixture } from "../harness/felt";

/** Sends a POST with the session of `page`, and returns the response body. */
export const postJson = (page: Page, path: string, body: object = {}) =>
  page.evaluate(
    async ({ path, body }) => {
      const response = await fetch(path, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
      });
      if (!response.ok) throw new Error(`POST ${path} failed: ${await response.text()}`);
      return response.json();
    },
    { path, body },
  );

export async function fetchView(felt: FeltFixture, code: string): Promise<View> {
  return (await (await fetch(`${felt.server.url}/api/tournaments/${code}`)).json()).tournament;
}

/** Creates a tournament through the API, and opens its lobby as the director, who is not registered. */
export async function openDirectorLobby(felt: FeltFixture, settings: Settings, language?: Language) {
  const director = await felt.newPage({ language });
  await director.goto("/tournaments/");
  await postJson(director, "/api/auth/guest", { displayName: "Dee" });
  const { code } = (await postJson(director, "/api/tournaments", { name: "Club night", settings }))
    .tournament as View;
  await director.goto(`/tournaments/${code}`);
  return { director, code };
}

/** Opens the lobby of `code` in a new browser, and registers as `name`. */
export async function registerGuest(
  felt: FeltFixture,
  code: string,
  name: string,
  language?: Language,
): Promise<Page> {
  const page = await felt.newPage({ language });
  await page.goto(`/tournaments/${code}`);
  await page.locator("[name=nickname]").fill(name);
  await page.locator(".own-entry [type=submit]").click();
  await page.locator(".tournament-list [aria-current]").waitFor();
  return page;
}

/** Makes `page` go all-in or call at each turn, until it is reloaded. */
export const startGoingAllIn = (page: Page) =>
  page.evaluate(() => {
    setInterval(() => {
      const findButton = (selector: string) => document.querySelector<HTMLElement>(`.action-bar ${selector}`);
      findButton(".presets button:last-child")?.click();
      setTimeout(() => (findButton("[type=submit]") ?? findButton(".stay"))?.click());
    }, 200);
  });
