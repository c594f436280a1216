// Tests of the table and the dock under house rules, with the real page on a mock socket.
import { test } from "node:test";
import { LANGUAGES, type Language } from "../../src/i18n/language";
import * as fixture from "../../test/fixtures";
import { assertAccessible, assertLayout } from "../harness/checks";
import { setUpFelt } from "../harness/felt";
import { stopClock } from "../harness/transient-state";
import { openScriptedTable } from "./scripted-table";

const felt = setUpFelt();

const SEAT_IDS = [...Array(9).keys()];
const BOARDS = [
  ["Kh", "9h", "Tc", "4h", "Qd"],
  ["Kh", "9h", "Tc", "7s", "3c"],
];
const FLOP = ["Kh", "9h", "Tc"];
const HOLE_CARDS = ["Ah Th", "Ks Kd", "Jc 8s", "Qs Qc", "9s 9d", "Ts Td", "As 2c", "7d 7c", "5s 6s"].map(
  (hole) => hole.split(" "),
);
const ROOM = fixture.buildRoom(9, {
  settings: {
    ...fixture.SETTINGS,
    straddle: true,
    runItTwice: true,
    rabbitHunt: true,
    timeBankMs: 60_000,
    rebuys: true,
  },
});
const STATUS = fixture.buildStatus(9);
for (const row of STATUS.ledger) row.timeBankMs = 45_000;

const buildSeats = (committed: number) =>
  SEAT_IDS.map((seatId) => ({ seatId, stack: 88_888, committed, status: "active" }));
const BETTING = fixture.buildSnapshot(10, {
  community: FLOP,
  pot: 274_000,
  currentBet: 28_800,
  actorSeatId: 3,
  seatsPublic: buildSeats(28_800),
});

function buildRunTwiceMessages() {
  const reveals = HOLE_CARDS.map((cards, seatId) => ({
    seatId,
    cards,
    handName: "",
    bestFive: [...cards, "Kh", "9h", "4h"],
    secondBestFive: [...cards, "9h", "Tc", "7s"],
  }));
  const seats = SEAT_IDS.map((seatId) => ({ seatId, equity: seatId === 1 ? 0.4447 : 0.0694 }));
  const potsDistributed = [
    { pot: 0, board: 0, amount: 137_000, winners: [{ seatId: 0, amount: 137_000 }] },
    { pot: 0, board: 1, amount: 137_000, winners: [2, 3].map((seatId) => ({ seatId, amount: 68_500 })) },
  ];
  return [
    ...[4, 5].map((size) =>
      fixture.buildEvent(7 + size, "streetAdvanced", {
        street: "",
        community: BOARDS[0]?.slice(0, size) ?? [],
      }),
    ),
    fixture.buildEvent(13, "showdown", { reveals, equities: [{ board: 0, street: "flop", seats }] }),
    fixture.buildEvent(14, "settlement", { potsDistributed, finalStacks: [], boards: BOARDS }),
    fixture.buildSnapshot(14, {
      community: BOARDS[0],
      pot: 0,
      actorSeatId: null,
      deadline: null,
      seatsPublic: buildSeats(0),
    }),
  ];
}

for (const language of Object.keys(LANGUAGES) as Language[]) {
  test(`${language}: the dock, the clock, equities and two boards have a valid layout at nine seats`, async () => {
    const { page, sendMessages } = await openScriptedTable(felt, undefined, language);
    sendMessages(ROOM);
    await page.locator(".seat").nth(8).waitFor();
    await assertLayout(page, `${language}-lobby`);

    sendMessages(BETTING, fixture.buildTurn(BETTING, { legalActions: [] }), STATUS);
    await page.locator(".clock .time-bank").waitFor();
    await page.locator(".show-cards .button").first().click();
    await assertLayout(page, `${language}-waiting`);
    await assertAccessible(page);

    const ownTurn = { ...BETTING, actorSeatId: 0, usingTimeBank: true };
    sendMessages(
      fixture.buildTurn(ownTurn, { callAmount: 14_400, raiseBounds: { min: 57_600, max: 117_688 } }),
    );
    await page.locator(".tag.time-bank").waitFor();
    await assertLayout(page, `${language}-turn`);

    const clock = await stopClock(page, ".equity");
    sendMessages(...buildRunTwiceMessages());
    await page.locator(".equity").first().waitFor();
    await assertLayout(page, `${language}-equity`);

    await clock.advance(60_000);
    await page.locator(".result").waitFor();
    await assertLayout(page, `${language}-two-boards`);
    await assertAccessible(page);
  });
}

test("the dock opens the sheet for a top-up and a rebuy, and waits for the host's approval", async () => {
  const { page, sendMessages } = await openScriptedTable(felt);
  const settings = { ...fixture.SETTINGS, rebuys: true, joinApproval: true, minBuyIn: 200, maxBuyIn: 1000 };
  const room = fixture.buildRoom(3, { settings, matchId: "m_a", ownerId: "u1", actingOwnerId: "u1" });
  const status = fixture.buildStatus(3);
  const seatsPublic = fixture.buildSeats([500, 0, "folded"], [495, 5], [490, 10]);
  const assertButtonOpensSheet = async (name: string) => {
    await page.locator(".dock").getByRole("button", { name }).click();
    await page.locator("dialog form").waitFor();
    await page.keyboard.press("Escape");
  };
  sendMessages(room, fixture.buildSnapshot(1, { seatsPublic, actorSeatId: 1 }), status);
  await assertButtonOpensSheet("Add chips");

  const ledger = status.ledger.map((row) =>
    row.userId === "u0" ? { ...row, stack: 0, canRebuy: true } : row,
  );
  sendMessages({ ...status, ledger });
  await assertButtonOpensSheet("Rebuy…");
  sendMessages({ ...room, admissions: [{ userId: "u0", displayName: "Ana", kind: "rebuy", amount: 600 }] });
  await page.locator(".dock").getByText("Waiting for the host").waitFor();
  await assertLayout(page, "rebuy-approval");
});
