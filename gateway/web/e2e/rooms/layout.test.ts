// Layout tests of worst-case tables, which a real deal seldom produces, with the real page on a mock socket.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fixture from "../../test/fixtures";
import { assertAccessible, assertLayout } from "../harness/checks";
import { getButton, setUpFelt } from "../harness/felt";
import { openScriptedTable } from "./scripted-table";

const felt = setUpFelt();

const BOARD = ["Kh", "9h", "Tc", "4h", "Qd"];
const HOLE_CARDS = ["Ah Th", "Ks Kd", "Jc 8s", "Qs Qc", "9s 9d", "Ts Td", "As 2c", "7d 7c", "5s 6s"].map(
  (hole) => hole.split(" "),
);
const HAND_NAMES = [
  "Flush, ace high",
  "Three of a kind, kings",
  "Straight, king high",
  "Three of a kind, queens",
];

/** Builds a river with long bet labels at all `seatCount` seats and up to four side pots, and its showdown. */
function buildWorstCaseHand(seatCount: number) {
  const seatIds = [...Array(seatCount).keys()];
  const sidePots = seatIds
    .slice(0, Math.min(5, seatCount - 1))
    .map((index) => ({ amount: 48_800 - index * 7000, eligibleSeatIds: seatIds }));
  const seatsPublic = seatIds.map((seatId) => ({
    seatId,
    stack: 88_888,
    committed: 28_800,
    status: "active",
  }));
  const river = fixture.buildSnapshot(
    seatCount * 10,
    { community: BOARD, pot: 174_000, currentBet: 28_800, sidePots, seatsPublic, buttonSeatId: 1 },
    seatCount,
  );
  const version = river.matchVersion;

  const reveals = seatIds.map((seatId) => ({
    seatId,
    cards: HOLE_CARDS[seatId] ?? [],
    handName: HAND_NAMES[seatId] ?? "Two pair, queens and nines",
    bestFive:
      seatId === 0 ? ["Ah", "Kh", "Th", "9h", "4h"] : [...(HOLE_CARDS[seatId] ?? []), "Kh", "Qd", "Tc"],
  }));
  const potsDistributed = sidePots.map(({ amount }, seatId) => ({ amount, winners: [{ seatId, amount }] }));
  return {
    betting: [
      fixture.buildStatus(seatCount),
      river,
      fixture.buildTurn(river, {
        handName: HAND_NAMES[0],
        callAmount: 14_400,
        raiseBounds: { min: 57_600, max: 117_688 },
      }),
    ],
    showdown: [
      fixture.buildEvent(version + 1, "showdown", { reveals }, seatCount),
      fixture.buildEvent(version + 2, "settlement", { potsDistributed, finalStacks: [] }, seatCount),
      fixture.buildSnapshot(
        version + 2,
        { community: BOARD, pot: 0, actorSeatId: null, deadline: null, seatsPublic, buttonSeatId: 1 },
        seatCount,
      ),
    ],
  };
}

test("lobbies, betting rounds and standings have a valid layout at every seat count and viewport", async () => {
  const { page, sendMessages } = await openScriptedTable(felt);
  const settings = { ...fixture.SETTINGS, rebuys: true, blindLevelMs: 600_000 };
  for (const seatCount of [1, 2, 6, 9]) {
    const seats = fixture
      .buildRoom(seatCount)
      .seats.map((seat) => ({ ...seat, ready: seatCount === 6 && seat.seatId > 2 }));
    sendMessages(fixture.buildRoom(seatCount, { settings, seats }));
    await page
      .locator(".seat")
      .nth(seatCount - 1)
      .waitFor();
    await assertLayout(page, `lobby-${seatCount}`);
  }
  await assertAccessible(page);
  assert.equal(
    await page.locator(".seat-name").nth(5).textContent(),
    "<b>Bo</b>",
    "a display name must not be parsed as HTML",
  );

  for (let seatCount = 2; seatCount <= 9; seatCount++) {
    sendMessages(fixture.buildRoom(seatCount), ...buildWorstCaseHand(seatCount).betting);
    await page.waitForFunction((bets) => document.querySelectorAll(".bet").length === bets, seatCount);
    await getButton(page, /^Call/).click({ trial: true });
    await assertLayout(page, `betting-${seatCount}`);
  }
  await assertAccessible(page);

  sendMessages({ ...fixture.buildStatus(9), state: "ended" });
  await page.getByRole("dialog", { name: "Final standings" }).waitFor();
  await assertLayout(page, "standings-9", ".dialog-choices");
});

for (const seatCount of [2, 6, 9]) {
  test(`a showdown of ${seatCount} shows each pot's winner and has a valid layout in every viewport`, async () => {
    const { page, sendMessages } = await openScriptedTable(felt);
    const { betting, showdown } = buildWorstCaseHand(seatCount);
    sendMessages(fixture.buildRoom(seatCount), ...betting, ...showdown);
    await page.getByRole("list", { name: "Winners" }).waitFor();
    const winners = await page.locator(".pots bdi").allTextContents();
    assert.deepEqual(
      winners,
      fixture.NAMES.slice(0, Math.min(5, seatCount - 1)).map((name) => `won by ${name}`),
    );
    const widths = await page
      .locator(".pots bdi")
      .evaluateAll((names) => names.map((name) => name.clientWidth));
    assert.ok(
      widths.slice(1).every((width) => width >= 40),
      `side pot winner labels are ${widths} px wide, expected at least 40`,
    );
    assert.equal(await page.locator(".board .winning").count(), 3);
    await assertLayout(page, `showdown-${seatCount}`);
    if (seatCount === 9) await assertAccessible(page);
  });
}
