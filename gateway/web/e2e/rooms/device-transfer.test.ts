import assert from "node:assert/strict";
import { test } from "node:test";
import { getButton, setUpFelt } from "../harness/felt";
import { assertLayoutAndAccessibility } from "../harness/steps";
import { clickMenuItem, openTable, readHoleCards, startGame } from "./players";

const felt = setUpFelt();

test("a guest moves its seat to another device with a link that works once", async () => {
  const { bo } = await startGame(felt);
  const [holeCards, tableUrl] = [await readHoleCards(bo), bo.url()];
  await clickMenuItem(bo, "Switch device");
  const link = await bo.locator(".invite-link").innerText();
  await assertLayoutAndAccessibility(bo, "transfer-link");

  const tablet = await openTable(await felt.newPage(), "Cy");
  const requestUrls: string[] = [];
  tablet.on("request", (request) => requestUrls.push(request.url().split("#")[0] ?? ""));
  await tablet.goto(link);
  await tablet.getByText(/has a seat at table \w{6} as the guest Cy/).waitFor();
  // Opening the link does not use it.
  await tablet.reload();
  await getButton(tablet, "Move my seat here anyway").click();
  assert.deepEqual(await readHoleCards(tablet), holeCards);
  assert.equal(tablet.url(), tableUrl);
  const token = new URLSearchParams(new URL(link).hash.slice(1)).get("transfer") ?? "";
  assert(token && requestUrls.every((url) => !url.includes(token)));

  await bo.getByText("Your seat has moved to your other device.").waitFor();
  assert.equal(await bo.evaluate(async () => (await fetch("/api/me")).status), 401);
  await bo.goto(link);
  await bo.getByText("This link has expired or was already used.").waitFor();
});
