// Behaviour of the table's page that needs exact server messages or a mock browser API.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fixture from "../../test/fixtures";
import { assertAccessible, assertLayout } from "../harness/checks";
import { getButton, setUpFelt } from "../harness/felt";
import { stopClock } from "../harness/transient-state";
import { clickMenuItem } from "./players";
import { openScriptedTable } from "./scripted-table";

const felt = setUpFelt();

const DEAL = {
  handNumber: 1,
  buttonSeatId: 0,
  smallBlind: 5,
  bigBlind: 10,
  smallBlindSeatId: 0,
  bigBlindSeatId: 1,
  deckSeedHash: "",
  secrets: [],
};

test("Back closes one dialog at a time, and only then leaves the table", async () => {
  const { page, sendMessages } = await openScriptedTable(felt);
  sendMessages(fixture.buildRoom(2));
  const tableUrl = page.url();
  await clickMenuItem(page, "Players");
  await getButton(page, /^Remove /).click();
  await getButton(page, "Cancel").waitFor();
  await page.goBack();
  await getButton(page, "Cancel").waitFor({ state: "detached" });
  assert.equal(await page.getByRole("dialog", { name: "Players" }).count(), 1);
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(page.url(), tableUrl);

  // A dialog closed with its button does not require an additional Back.
  await getButton(page, "Menu").click();
  await getButton(page, "Close").click();
  await page.evaluate("history.back()");
  await page.waitForURL("about:blank");
});

test("an acting host is offered only what the server allows", async () => {
  const { page, sendMessages } = await openScriptedTable(felt);
  sendMessages(fixture.buildRoom(3, { ownerId: "u1" }));
  await clickMenuItem(page, "Players");
  await page.getByText("Acting host").waitFor();
  const labels = await page
    .locator(".players button")
    .evaluateAll((all) => all.map((item) => item.ariaLabel));
  assert.deepEqual(labels, [`Remove ${fixture.NAMES[2]}`]);
});

test("a dead button is drawn on its empty seat, and a truncated name keeps its number", async () => {
  const { page, sendMessages } = await openScriptedTable(felt);
  const room = fixture.buildRoom(5);
  const seats = room.seats
    .filter(({ seatId }) => seatId !== 2)
    .map((seat) => (seat.seatId === 3 ? { ...seat, displayName: `${fixture.NAMES[1]} 2` } : seat));
  const seatsPublic = fixture
    .buildSeats([490, 10], [500, 0], [0, 0], [500, 0], [490, 10])
    .filter(({ seatId }) => seatId !== 2);
  const posts = [{ seatId: 0, amount: 10 }];
  sendMessages(
    { ...room, seats },
    fixture.buildEvent(1, "handStarted", {
      ...DEAL,
      buttonSeatId: 2,
      smallBlindSeatId: null,
      bigBlindSeatId: 4,
      posts,
    }),
    fixture.buildTurn(fixture.buildSnapshot(1, { pot: 20, buttonSeatId: 2, seatsPublic }), {
      callAmount: 0,
      legalActions: ["fold", "check", "raise"],
    }),
    { ...fixture.buildStatus(5), handNumber: 1 },
  );
  await page.getByRole("img", { name: "Dealer button on an empty seat" }).waitFor();
  await page.locator(".own-turn").waitFor();
  const isSuffixInsidePlate = await page.locator(".seat .name-suffix").evaluate((suffix) => {
    const plate = suffix.closest(".plate")?.getBoundingClientRect();
    return plate && suffix.getBoundingClientRect().right <= plate.right;
  });
  assert.ok(isSuffixInsidePlate);
  await assertLayout(page, "dead-button");
  await assertAccessible(page);
});

test("neither the ledger nor Past hands shows an all-in's result before its board", async () => {
  const { page, sendMessages } = await openScriptedTable(felt);
  const board = ["Kh", "9h", "Tc", "4h", "Qd"];
  const pastHand = {
    handId: "h_a_1",
    handNumber: 1,
    participants: [{ seatId: 0, userId: "u0", stack: 500, holeCards: ["Ah", "Th"] }],
    settlement: { community: board, finalStacks: [{ seatId: 0, stack: 1000 }] },
  };
  await page.route("**/hands", (route) => route.fulfill({ json: { hands: [pastHand], nextCursor: null } }));
  const createStatus = (net: number) => {
    const status = fixture.buildStatus(2);
    const ledger = status.ledger.map((row) => {
      const rowNet = row.seatId === 0 ? net : -net;
      return { ...row, net: rowNet, stack: 500 + rowNet };
    });
    return { ...status, handNumber: 1, ledger };
  };
  sendMessages(
    fixture.buildRoom(2),
    fixture.buildEvent(1, "handStarted", DEAL),
    fixture.buildSnapshot(1),
    createStatus(0),
  );
  await page.locator(".total").waitFor();

  const clock = await stopClock(page);
  const potsDistributed = [{ amount: 1000, winners: [{ seatId: 0, amount: 1000 }] }];
  const seatsPublic = fixture.buildSeats([1000, 0], [0, 0, "allin"]);
  sendMessages(
    fixture.buildEvent(2, "actionApplied", { seatId: 0, action: "raise", amount: 500, allIn: true }),
    fixture.buildEvent(3, "actionApplied", { seatId: 1, action: "call", amount: 500, allIn: true }),
    fixture.buildEvent(4, "streetAdvanced", { street: "river", community: board }),
    fixture.buildEvent(5, "settlement", { potsDistributed, finalStacks: [] }),
    fixture.buildSnapshot(5, { pot: 0, community: board, actorSeatId: null, deadline: null, seatsPublic }),
    createStatus(500),
  );
  await page.locator(".tag").getByText("All-in").waitFor();
  await clickMenuItem(page, "Ledger");
  await page.getByRole("dialog").getByText("Before hand 1").waitFor();
  assert.doesNotMatch(await page.getByRole("dialog").innerText(), /\+500/);
  await assertLayout(page, "ledger");
  await getButton(page, "Close").click();
  await clickMenuItem(page, "Past hands");
  await page.getByText("No hands yet").waitFor();

  await clock.restart();
  await getButton(page, /^Hand 1 .*\+500$/).waitFor();
  await getButton(page, "Close").click();
  await clickMenuItem(page, "Ledger");
  await page.getByRole("dialog").getByText("After hand 1").waitFor();
  assert.match(await page.getByRole("dialog").innerText(), /After hand 1.*\+500/s);
});

for (const { engine, initScript, audioTrackCount } of [
  { engine: "Chromium", initScript: undefined, audioTrackCount: 0 },
  { engine: "a mock of Safari", initScript: "navigator.audioSession = {}", audioTrackCount: 1 },
]) {
  test(`on plain HTTP in ${engine}, a keep-awake video plays until the preference is turned off`, async () => {
    const { page } = await openScriptedTable(felt, initScript);
    assert.equal(await page.evaluate("'wakeLock' in navigator"), false);
    await clickMenuItem(page, "Preferences");
    await page.waitForFunction(() => {
      const video = document.querySelector("video");
      return video && !video.paused && video.videoWidth > 0;
    });
    const audioState = await page
      .locator("video")
      .evaluate((video: HTMLVideoElement) => [
        video.muted,
        (video.srcObject as MediaStream).getAudioTracks().length,
      ]);
    assert.deepEqual(audioState, [audioTrackCount === 0, audioTrackCount]);
    await page.getByLabel("Keep the screen on").uncheck();
    await page.locator("video").waitFor({ state: "detached" });
  });
}

test("the table holds one wake lock and a playback audio session where the browser has them", async () => {
  const { page, sendMessages } = await openScriptedTable(
    felt,
    `globalThis.lockCount = 0;
     navigator.audioSession = { type: "auto" };
     navigator.wakeLock = { request: async () => (lockCount++, { release: async () => lockCount-- }) };`,
  );
  const waitForState = (lockCount: number, audioType: string) =>
    page.waitForFunction(
      (expected) => `${Reflect.get(globalThis, "lockCount")} ${navigator.audioSession?.type}` === expected,
      `${lockCount} ${audioType}`,
    );
  await waitForState(1, "playback");
  await clickMenuItem(page, "Preferences");
  await assertLayout(page, "preferences");
  await page.getByLabel("Sound in silent mode too").uncheck();
  await waitForState(1, "auto");
  sendMessages({ ...fixture.buildStatus(2), state: "ended" });
  await waitForState(0, "auto");
});
