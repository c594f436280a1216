import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Challenge, CreatedPlayer, MatchList } from "../../src/wire/arena";
import { getButton, setUpFelt } from "../harness/felt";
import { assertPage, callApi, registerAccount } from "./checks";

const felt = setUpFelt({ ARENA_COOLDOWN_MS: "0" });

const buildStrategy = (marker: string) => `function onTurn(me) { print("${marker}"); me.fold(); }`;
const getEditor = (page: Page) => page.getByLabel("Strategy code");
const waitForCode = (page: Page, marker: string) => getEditor(page).getByText(marker).waitFor();

async function replaceCode(page: Page, code: string): Promise<void> {
  await getEditor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

/** Creates a player whose v1 prints "first". */
async function createPlayer(page: Page, name: string, isPublic = true) {
  const { player } = await callApi<CreatedPlayer>(page, "POST", "/api/players", { name, isPublic });
  const { urlId } = player;
  const callAgent = <T>(method: string, job: string, body?: object) =>
    callApi<T>(page, method, `/api/agent/player/${job}?player=${urlId}`, body);
  const publishVersion = (marker: string) =>
    callAgent("POST", "code", { code: buildStrategy(marker), submittedBy: "agent" });
  await publishVersion("first");
  return { urlId, callAgent, publishVersion, editorPath: `/arena/players/${urlId}/editor` };
}

async function openEditor(username: string, isPublic = true) {
  const page = await felt.newPage();
  await registerAccount(page, username);
  const player = await createPlayer(page, `${username} player`, isPublic);
  await page.goto(player.editorPath);
  await page.getByText("Live as v1").waitFor();
  return { page, ...player };
}

test("the editor follows an agent's versions, and never challenges with one that it has not shown", async () => {
  const { page, publishVersion, callAgent } = await openEditor("versions");
  await publishVersion("second");
  await page.getByText("Live as v2").waitFor();
  await waitForCode(page, "second");

  await replaceCode(page, buildStrategy("my draft"));
  await getButton(page, "Publish").click();
  await page.getByLabel("Notes").fill("unsent notes");
  await getButton(page, "Challenge").click();
  // Polling stops in a hidden document, so only the check before the challenge can find v3.
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await publishVersion("third");
  await getButton(page, "Play for rating").click();
  await page.getByRole("alert").getByText("v3 has replaced v2").waitFor();
  await page.getByText("Draft. Live is v3").waitFor();
  assert.deepEqual((await callAgent<MatchList>("GET", "matches")).matches, []);
  await assertPage(page, "editor-new-version");

  await getButton(page, "Play for rating").click();
  await page.getByText("Played by v3").waitFor();
  await waitForCode(page, "my draft");
  assert.equal(await page.getByLabel("Notes").inputValue(), "unsent notes");
});

test("each tab keeps its draft, and the draft of a closed tab can be loaded or deleted", async () => {
  const { page, editorPath } = await openEditor("drafts");
  await replaceCode(page, "// alpha");
  await page.getByText("Draft. Live is v1").waitFor();
  const second = await page.context().newPage();
  await second.goto(editorPath);
  await waitForCode(second, "alpha");
  await getButton(second, "Versions").click();
  await getButton(second, "Load v1").click();
  await second.getByText("Versions has 1 draft").waitFor();
  await replaceCode(second, "// beta");
  await page.getByText("Versions has 1 draft").waitFor();
  await Promise.all([page.reload(), second.reload()]);
  await Promise.all([waitForCode(page, "alpha"), waitForCode(second, "beta")]);

  await second.close();
  await getButton(page, "Versions").click();
  await getButton(page, "Load v1").waitFor();
  await assertPage(page, "editor-drafts");
  await getButton(page, "Load draft").click();
  await waitForCode(page, "beta");
  await getButton(page, "Versions").click();
  await page.getByRole("dialog").getByText("// alpha").waitFor();
  await getButton(page, "Delete draft").click();
  await getButton(page, "Delete the draft").click();
  await page.getByText("Drafts are kept in this browser").waitFor();
});

test("a draft without a timestamp opens, and a draft that cannot be saved is reported", async () => {
  const { page, urlId } = await openEditor("storage");
  await page.evaluate((urlId) => localStorage.setItem(`felt.v1.arena.draft.${urlId}`, '"// stored"'), urlId);
  await page.reload();
  await waitForCode(page, "stored");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await replaceCode(page, "// unsaved");
  await page.getByRole("alert").getByText("This draft is not saved").waitFor();
});

test("choosing the same opponent again selects it, and an error stays on its own tab only", async () => {
  const { page } = await openEditor("opponents");
  const run = page.getByRole("region", { name: "Run" });
  const opponentSelect = run.getByRole("combobox", { name: "Opponent" });
  const searchForCarl = async () => {
    await getButton(page, "Find another opponent").click();
    await page.getByLabel("Find a player").fill("carl");
    await getButton(page, /^Calling Carl/).click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  };
  await getButton(page, "Challenge").click();
  await searchForCarl();
  await opponentSelect.selectOption({ label: "Tight Tina" });
  await searchForCarl();
  await getButton(page, "Play for rating").click();
  const result = page.getByRole("region", { name: "Result" });
  assert.match(await result.innerText(), /against Calling Carl/);

  await replaceCode(page, "function onTurn(me) {\n  me.fold(;\n}");
  await getButton(page, "Simulate").click();
  await getButton(page, "Play a practice match").click();
  await result.getByText("Line 2").waitFor();
  await getButton(page, "Publish").click();
  await getButton(page, "Publish this code").click();
  await run.getByRole("alert").waitFor();
  assert.equal(await result.count(), 0);

  await replaceCode(page, buildStrategy("fixed"));
  await getButton(page, "Simulate").click();
  await result.getByText("The code has changed").waitFor();
  await getButton(page, "Publish").click();
  await getButton(page, "Publish this code").waitFor();
  assert.equal(await run.getByRole("alert").count(), 0);
});

test("evaluate plays the chosen structure", async () => {
  const { page } = await openEditor("structures");
  await getButton(page, "Evaluate").click();
  await page.getByRole("combobox", { name: "Structure (hands)" }).selectOption("turbo");
  await page.getByLabel("Hands", { exact: true }).selectOption("2000");
  const response = page.waitForResponse(/\/evaluate\?/);
  await getButton(page, "Measure the win rate").click();
  assert.equal((await (await response).json()).structureId, "turbo");
  await page.getByRole("heading", { name: /^Worse than/ }).waitFor();
  await assertPage(page, "editor-evaluate");
});

test("only the owner of a private player sees its printed lines in the editor and on the match page", async () => {
  const { page } = await openEditor("private", false);
  await getButton(page, "Challenge").click();
  await getButton(page, "Play for rating").click();
  await page.getByText(/^Printed lines/).waitFor();
  await page.getByRole("link", { name: "Watch the replay" }).click();
  const challenger = page.getByRole("region", { name: "Challenger" });
  await challenger.getByText(/^Printed lines/).click();
  assert.match(await challenger.locator("pre").innerText(), /first/);

  const visitor = await felt.newPage();
  await visitor.goto(page.url());
  // The opponent is random, and a public one may have printed lines of its own.
  const publicChallenger = visitor.getByRole("region", { name: "Challenger" });
  await publicChallenger.waitFor();
  assert.equal(await publicChallenger.getByText(/^Printed lines/).count(), 0);
});

test("an open player page lists a new unrated match", async () => {
  const { page, urlId, callAgent } = await openEditor("unrated");
  const sibling = await createPlayer(page, "Sibling");
  await page.goto(`/arena/players/${urlId}`);
  await page.getByText("No matches yet").waitFor();
  const { match } = await callAgent<Challenge>("POST", "challenge", { opponentPlayerId: sibling.urlId });
  assert.equal(match.rated, false);
  await page.getByRole("link", { name: /Sibling.*Unrated/ }).waitFor();
  await assertPage(page, "arena-player-unrated");
});
