import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { readFile } from "node:fs/promises";
import { type TestContext, test } from "node:test";
import type { WebSocketRoute } from "playwright-core";
import type { ChangedTable, CreatedBot, MatchReport } from "../../src/wire/lab";
import { assertPage, callApi, registerAccount } from "../arena/checks";
import { getButton, setUpFelt } from "../harness/felt";
import { watchForText } from "../harness/transient-state";
import { connectBot } from "./bot";

const felt = setUpFelt({ LAB_DECISION_MS: "120000" });

/** Seats two accounts' bots at a new table. They fold, but only in hands up to the limit set by `allowHands`. */
async function createTable(t: TestContext, username: string) {
  const page = await felt.newPage();
  await registerAccount(page, username);
  const { bot, token } = await callApi<CreatedBot>(page, "POST", "/api/lab/bots", { name: "Folding bot" });
  const { table } = await callApi<ChangedTable>(page, "POST", "/api/lab/tables", { opponent: "open" });
  const tablePath = `/lab/tables/${table.id}`;
  await callApi(page, "PUT", `/api${tablePath}/seats/0`, { botId: bot.id });

  const opponentPage = await felt.newPage();
  await registerAccount(opponentPage, `${username}2`);
  const opponent = await callApi<CreatedBot>(opponentPage, "POST", "/api/lab/bots", { name: "Opponent" });
  await callApi(opponentPage, "PUT", `/api${tablePath}/seats/1`, { botId: opponent.bot.id });
  await opponentPage.close();

  let handLimit = 0;
  const limitEvents = new EventEmitter();
  const allowHands = (count: number) => {
    handLimit = count;
    limitEvents.emit("change");
  };
  for (const botToken of [token, opponent.token]) {
    const socket = connectBot(felt.server.url, botToken, async ({ hand }) => {
      while (hand > handLimit) await once(limitEvents, "change");
      return { kind: "fold" };
    });
    t.after(() => socket.terminate());
    await once(socket, "message");
  }
  const startMatch = (body: object) => callApi<MatchReport>(page, "POST", `/api${tablePath}/start`, body);
  return { page, tablePath, allowHands, startMatch };
}

test("the slowest pace shows every hand, also those whose snapshots were lost", async (t) => {
  const { page, tablePath, allowHands, startMatch } = await createTable(t, "pace");
  await page.routeWebSocket(/\/ws\/lab\//, (client: WebSocketRoute) => {
    client.connectToServer().onMessage((message) => {
      if (JSON.parse(String(message)).lastHand?.hand !== 3) client.send(message);
    });
  });
  await page.goto(tablePath);
  await page.getByText("No match yet").waitFor();
  const handNumbers = [1, 2, 3, 4, 5, 6, 7, 8];
  const waiters = await Promise.all(
    handNumbers.map((hand) => watchForText(page, ".log-heading", `Hand ${hand}`)),
  );
  allowHands(handNumbers.length);
  await startMatch({ hands: handNumbers.length, paceMs: 800 });
  for (const waitForHand of waiters) await waitForHand();
});

test("a match page opened before the first hand ends loads later hands and downloads them", async (t) => {
  const { page, allowHands, startMatch } = await createTable(t, "matchpage");
  const { matchId } = await startMatch({ hands: 205 });
  await page.goto(`/lab/matches/${matchId}`);
  await page.getByText("No finished hands yet").waitFor();
  assert.equal(await getButton(page, "PHH").isDisabled(), true);
  await assertPage(page, "lab-match-empty");

  allowHands(2);
  const log = page.getByRole("region", { name: "Replay log" });
  await page.locator('[aria-label="Hand"][max="1"]').waitFor();
  await getButton(page, "Next hand").click();
  allowHands(205);
  await page.locator('[aria-label="Hand"][max="199"]').waitFor();
  assert.equal((await log.locator(".log-heading").innerText()).trim(), "Hand 2");
  await getButton(page, "Continue from hand 201").waitFor();
  await assertPage(page, "lab-match-live", ".table, .replay-controls");
  await getButton(page, "Continue from hand 201").click();
  await log.getByText("Hand 201").waitFor();

  await page.getByText("205 of 205 hands").waitFor();
  await page.route(
    /\/phh$/,
    (route) =>
      route.fulfill({ status: 429, json: { error: "Too many downloads.", code: "too_many_requests" } }),
    { times: 1 },
  );
  const firstDownload = page.waitForEvent("download");
  await getButton(page, "PHH").click();
  await page.getByText("Too many attempts. Try again shortly.").waitFor();
  await getButton(page, "PHH").click();
  const download = await firstDownload;
  assert.equal(download.suggestedFilename(), `${matchId}.phhs`);
  assert.equal((await readFile(await download.path(), "utf8")).match(/^\[\d+\]$/gm)?.length, 205);
});
