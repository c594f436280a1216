import assert from "node:assert/strict";
import { test } from "node:test";
import type { CreatedPlayer, LeaderboardRow } from "../../src/wire/arena";
import type { Evaluation } from "../../src/wire/arena-match";
import { getButton, setUpFelt } from "../harness/felt";
import { assertPage, callApi, registerAccount } from "./checks";

const felt = setUpFelt({ ARENA_COOLDOWN_MS: "0", ARENA_BENCHMARK_HANDS: "400" });

const CALLING_CODE = "function onTurn(me, enemy, game) { game.toCall ? me.call() : me.check(); }";

test("a published version's benchmark is on its page and the leaderboard, and its report is charted", async () => {
  const page = await felt.newPage();
  await registerAccount(page, "benchmark");
  const { player } = await callApi<CreatedPlayer>(page, "POST", "/api/players", { name: "Caller" });
  await callApi(page, "POST", `/api/agent/player/code?player=${player.urlId}`, {
    code: CALLING_CODE,
    submittedBy: "agent",
  });
  await page.goto(`/arena/players/${player.urlId}`);
  await page.getByRole("region", { name: "Benchmark" }).getByText("v1, 400 hands").waitFor();
  await assertPage(page, "arena-player-benchmark");

  await page.goto("/arena/");
  await page.getByLabel("Rank by").selectOption("benchmark");
  const rows = await callApi<LeaderboardRow[]>(page, "GET", "/api/arena/leaderboard?sort=benchmark");
  const lowerEnd =
    rows.find((row) => row.playerUrlId === player.urlId)?.benchmark?.ci95[0] ?? assert.fail("no benchmark");
  const rowText = await page.getByRole("row", { name: /Caller.*at least/ }).innerText();
  const displayed = /at least (\S+)/.exec(rowText)?.[1]?.replace("−", "-").replaceAll(",", "");
  assert.ok(Math.abs(Number(displayed) - lowerEnd) < 0.06, rowText);
  await assertPage(page, "arena-leaderboard-benchmark");

  await page.goto(`/arena/players/${player.urlId}/editor`);
  await page.getByText("Live as v1").waitFor();
  await getButton(page, "Evaluate").click();
  await page.getByRole("combobox", { name: "Opponent" }).selectOption({ label: "Solver" });
  // The page's smallest option would take about ten seconds of CPU time.
  await page.route(/\/evaluate\?/, (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), hands: 400 } }),
  );
  const response = page.waitForResponse(/\/evaluate\?/);
  await getButton(page, "Measure the win rate").click();
  const { report }: Evaluation = await (await response).json();
  const panel = page.getByRole("region", { name: "Report" });
  await panel.getByRole("row", { name: /^Open-raise.*\b0%\s*Solver \d+%/ }).waitFor();
  await panel.getByRole("row", { name: /^Button 200 hands/ }).waitFor();
  await panel.getByText("Leak 1 ·").waitFor();
  assert.equal(
    await panel.getByRole("row", { name: /Solver \d+%/ }).count(),
    report?.frequencies.filter(({ solver }) => solver !== null).length,
  );
  await panel
    .getByText(`Hand ${report?.worstHands[0]?.hand.toLocaleString("en")} `)
    .first()
    .click();
  await panel
    .getByText(/^Preflop: .*(calls|checks)/)
    .first()
    .waitFor();
  await assertPage(page, "editor-report");
});
