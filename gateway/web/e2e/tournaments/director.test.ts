// The director's commands, re-entry, the split and spectators.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertLayout } from "../harness/checks";
import { getButton, setUpFelt } from "../harness/felt";
import { ADMIN_TOKEN } from "../harness/server";
import { assertLayoutAndAccessibility, LONG_NAME } from "../harness/steps";
import { clickMenuItem, getHeading } from "../rooms/players";
import { fetchView, openDirectorLobby, postJson, registerGuest, startGoingAllIn } from "./steps";

const felt = setUpFelt();

test("the director removes an entrant and pauses, and the players split the prizes", async () => {
  const { director, code } = await openDirectorLobby(felt, { buyIn: 10, payouts: [80, 20] });
  const [ana, bo] = await Promise.all([registerGuest(felt, code, "Ana"), registerGuest(felt, code, "Bo")]);
  await getButton(director, "Add bots").click();
  await getButton(director, "Add").click();
  await getButton(director, "Manage Baseline").click();
  await getButton(director, "Remove").click();
  await getButton(director, "Manage Baseline").waitFor({ state: "detached" });
  await getButton(director, "Start the tournament").click();
  await Promise.all([ana, bo].map((page) => getHeading(page, "Hand 1").waitFor()));

  await getButton(director, "Pause").click();
  await ana.getByText("The clock is stopped until the director resumes.").waitFor();
  await director.goto("/operator/");
  await director.getByLabel("Admin token").fill(ADMIN_TOKEN);
  await getButton(director, "Unlock").click();
  await director.getByRole("row", { name: "Paused by the director 1" }).waitFor();
  await director.getByRole("row", { name: "Players left 2" }).waitFor();
  await director.goto(`/tournaments/${code}`);
  await getButton(director, "Resume").click();

  // A table's code gives a user without a seat the spectator's view.
  await director.goto(ana.url());
  await director.getByText("You are watching").waitFor();
  await getButton(director, "TV view").click();
  await director.locator(".tv").getByRole("rowheader", { name: "Bo" }).waitFor();
  await assertLayout(director, "tournament-tv-table");

  await clickMenuItem(ana, "Tournament");
  await getButton(ana, "Agree to the split").click();
  await getButton(ana, "Withdraw my agreement").waitFor();
  await assertLayoutAndAccessibility(ana, "tournament-sheet");
  await bo.locator(".tournament-bar").getByText("Split proposed").click();
  await getButton(bo, "Agree to the split").click();
  for (const page of [ana, bo]) await getButton(page, "Close").click();
  // The split takes effect after the hand in progress.
  const foldButtons = [ana, bo].map((page) => page.locator(".action-bar .danger"));
  await (await Promise.any(foldButtons.map((button) => button.waitFor().then(() => button)))).click();
  await ana.getByText("Your prize is 10.").waitFor();
  await director.getByText("The finalists split the prizes").waitFor();
});

test("an eliminated player keeps the result after a reload, and re-enters from the table", async () => {
  const { director, code } = await openDirectorLobby(felt, { lateRegistrationLevels: 2, maxReentries: 1 });
  const pages = await Promise.all([registerGuest(felt, code, "Ana"), registerGuest(felt, code, "Bo")]);
  await getButton(director, "Start the tournament").click();
  await Promise.all(pages.map((page) => getHeading(page, "Hand 1").waitFor()));
  // The bot keeps the tournament running after the first elimination.
  await postJson(director, `/api/tournaments/${code}/bots`, { count: 1 });
  await Promise.all(pages.map(startGoingAllIn));
  const loser = await Promise.any(
    pages.map((page) =>
      getButton(page, "Re-enter")
        .waitFor()
        .then(() => page),
    ),
  );
  await Promise.all(pages.map((page) => page.reload()));
  await loser.getByText("You may re-enter until registration closes.").waitFor();
  await getButton(loser, "Re-enter").click();
  await loser.locator(".seat.hero").waitFor();
  assert.equal((await fetchView(felt, code)).entryCount, 4);

  await getButton(director, "Cancel the tournament…").click();
  await getButton(director, "End it for everyone").click();
  await loser.locator(".tournament-bar").getByText("Cancelled").waitFor();
});

test("a break shows its countdown at the table", async () => {
  const levels = [{ smallBlind: 5, bigBlind: 10, durationMs: 100, breakMs: 600_000 }];
  const { director, code } = await openDirectorLobby(felt, { levels, actionTimeoutMs: 100 });
  await postJson(director, `/api/tournaments/${code}/bots`, { count: 1 });
  await getButton(director, "Register").click();
  await getButton(director, "Start the tournament").click();
  await director.getByText(/^Play resumes in \d+:\d\d\.$/).waitFor();
  await director
    .locator(".tournament-bar")
    .getByText(/^Break · /)
    .waitFor();
});

test("the pages of a large field fit in Russian, and fetch only the displayed rows", async () => {
  const settings = {
    startStack: 5_000_000,
    buyIn: 1500,
    bigBlindAnte: true,
    breakEveryLevels: 2,
    lateRegistrationLevels: 3,
  };
  const { director, code } = await openDirectorLobby(felt, settings, "ru");
  await registerGuest(felt, code, LONG_NAME.slice(0, 30)).then((page) => page.close());
  await postJson(director, `/api/tournaments/${code}/bots`, { count: 99 });
  await postJson(director, `/api/tournaments/${code}/start`);
  await postJson(director, `/api/tournaments/${code}/pause`);
  await getButton(director, "Продолжить").waitFor();
  const rows = director.locator(".tournament-list tbody tr");
  assert.equal(await rows.count(), 20);
  await assertLayoutAndAccessibility(director, "tournament-lobby-ru");
  await director.locator(".split .button.quiet.small").click();
  await rows.nth(79).waitFor();
  await getButton(director, "Столы").click();
  await director.getByRole("link", { name: "Смотреть стол 12" }).click();
  await director.getByText("Турнир на паузе").waitFor();
  await assertLayout(director, "tournament-spectator-ru");

  await director.goto(`/tournaments/${code}/clock`);
  await director.getByRole("timer").waitFor();
  await assertLayout(director, "tournament-clock-ru");
  await director.setViewportSize({ width: 960, height: 540 });
  assert.equal(await director.getByRole("main").evaluate((clock) => clock.scrollHeight), 540);
  await director.goto("/tournaments/");
  await director.locator("[name=structure]").selectOption("custom");
  await director.locator("summary").click();
  await assertLayout(director, "tournament-create-ru");
});
