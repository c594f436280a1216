// Checks the layout of the pages outside the home game in Chinese and Russian. Other tests cover English.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { loadMessages } from "../src/i18n/define";
import type { Challenge, CreatedPlayer } from "../src/wire/arena";
import type { CreatedBot } from "../src/wire/lab";
import { callApi, registerAccount } from "./arena/checks";
import { assertLayout } from "./harness/checks";
import { getButton, setUpFelt } from "./harness/felt";
import { ADMIN_TOKEN } from "./harness/server";
import { connectBot } from "./lab/bot";

const felt = setUpFelt({ ARENA_COOLDOWN_MS: "0" });

/** Waits for the page's data, then checks its layout and that it shows no common English word. */
async function assertTranslated(page: Page, label: string): Promise<void> {
  await page.locator("h1").waitFor();
  await page.locator(".state .spinner").first().waitFor({ state: "detached" });
  await assertLayout(page, label);
  const text = await page.evaluate(() =>
    [...document.querySelectorAll<HTMLElement>("h1, h2, h3, p, label, th, dt, a, button")]
      .filter((element) => !element.closest(".replayer, .table-box, .log"))
      .map((element) => element.textContent)
      .join("\n"),
  );
  assert.doesNotMatch(text, /\b(the|of|and|is|to|hands?|undefined)\b/i, label);
}

for (const language of ["zh", "ru"] as const) {
  const loadCatalogue = (name: string) => {
    const messages = loadMessages(path.resolve(`src/${name}.ts`), language);
    return (key: string) => messages[key] ?? assert.fail(`${name} has no key "${key}"`);
  };

  test(`${language}: the home page, the not-found page and an error from the server`, async () => {
    const [shell, account] = [loadCatalogue("shell/strings"), loadCatalogue("shell/account.strings")];
    const page = await felt.newPage({ language });
    await page.goto("/nowhere");
    await assertTranslated(page, `${language}-not-found`);
    await page.goto("/");
    await assertTranslated(page, `${language}-home`);
    await getButton(page, shell("signIn")).click();
    await page.getByLabel(account("username")).fill("nobody");
    await page.getByLabel(account("password")).fill("wrong password");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText(account("error.wrong_credentials")).waitFor();
    await assertTranslated(page, `${language}-sign-in`);
  });

  test(`${language}: the arena`, async () => {
    const editor = loadCatalogue("arena/editor/strings");
    const page = await felt.newPage({ language });
    await registerAccount(page, `arena-${language}`);
    const { player } = await callApi<CreatedPlayer>(page, "POST", "/api/players", { name: "Ада 河" });
    const callAgentApi = <T>(job: string, body: object) =>
      callApi<T>(page, "POST", `/api/agent/player/${job}?player=${player.urlId}&wait=true`, body);
    await callAgentApi("code", { code: "function onTurn(me) { me.call(); }", submittedBy: "Ада" });
    const { match } = await callAgentApi<Challenge>("challenge", {
      randomOpponent: true,
      structureId: "turbo",
    });
    for (const [name, url] of Object.entries({
      arena: "/arena/",
      match: `/arena/matches/${match.urlId}`,
      player: `/arena/players/${player.urlId}`,
    })) {
      await page.goto(url);
      await assertTranslated(page, `${language}-${name}`);
    }
    await page.goto(`/arena/players/${player.urlId}/editor`);
    await getButton(page, editor("jobs.simulateSubmit")).click();
    await page.getByRole("region", { name: editor("outcome.region") }).waitFor();
    await assertTranslated(page, `${language}-editor`);
    await page.getByRole("button", { name: editor("jobs.evaluate"), exact: true }).click();
    await page.getByLabel(editor("handCount"), { exact: true }).selectOption("2000");
    await getButton(page, editor("jobs.evaluateSubmit")).click();
    await page.locator(".report-chart").first().scrollIntoViewIfNeeded();
    await assertTranslated(page, `${language}-report`);
  });

  test(`${language}: the lab`, async (t) => {
    const lab = loadCatalogue("lab/strings");
    const page = await felt.newPage({ language });
    await registerAccount(page, `lab-${language}`);
    const { token } = await callApi<CreatedBot>(page, "POST", "/api/lab/bots", { name: "Ада 河" });
    const bot = connectBot(felt.server.url, token);
    t.after(() => bot.terminate());
    await page.goto("/lab/");
    await getButton(page, lab("seats.seatBot")).first().click();
    await page
      .getByRole("dialog")
      .getByRole("button", { name: lab("seats.take"), exact: true })
      .click();
    await getButton(page, lab("start.open")).waitFor();
    await assertTranslated(page, `${language}-lab`);
    await getButton(page, lab("start.open")).click();
    await getButton(page, lab("start.submit")).click();
    await page.getByRole("status").getByText(lab("ending.complete")).waitFor();
    await assertTranslated(page, `${language}-lab-table`);
    await page.getByRole("link", { name: lab("table.allHands") }).click();
    await page.getByLabel(lab("match.goToHand")).waitFor();
    await assertTranslated(page, `${language}-lab-match`);
  });

  test(`${language}: the operator's pages`, async () => {
    const operator = loadCatalogue("operator/strings");
    const page = await felt.newPage({ language });
    await page.goto("/operator/");
    await page.getByLabel(operator("token")).fill(ADMIN_TOKEN);
    await page.keyboard.press("Enter");
    for (const tab of ["people", "hands", "actors", "rooms", "overview"]) {
      await getButton(page, operator(`tabs.${tab}`)).click();
      await assertTranslated(page, `${language}-operator-${tab}`);
    }
  });
}
