import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { assertAccessible, assertLayout } from "../harness/checks";
import { getButton, setUpFelt } from "../harness/felt";
import { clickMenuItem, getCheckOrCallButton, getHeading, startGame, waitForTurnOrder } from "./players";

const felt = setUpFelt();

test("a past hand replays, passes its audit, and downloads without the cards that were not shown", async () => {
  const { ana, bo } = await startGame(felt);
  await clickMenuItem(ana, "Past hands");
  await ana.getByText("No hands yet").waitFor();
  await ana.keyboard.press("Escape");

  const [first, second] = await waitForTurnOrder(ana, bo);
  await getCheckOrCallButton(first).click();
  await getCheckOrCallButton(second).click();
  await getButton(second, /^Bet/).click();
  await getButton(first, "Fold").click();
  await getHeading(first, "Hand 2").waitFor();

  await clickMenuItem(first, "Past hands");
  const row = getButton(first, /^Hand 1 .*−10$/);
  await row.waitFor();
  await assertLayout(first, "past-hands");
  await row.click();
  await first.getByText("Audit passed").waitFor();

  const dialog = first.getByRole("dialog");
  await getButton(first, "Step forward").click();
  await first.keyboard.press("ArrowRight");
  await first.keyboard.press("ArrowRight");
  assert.equal(await dialog.locator(".board .card").count(), 3);
  assert.equal(await dialog.locator(".seat .card.back").count(), 2);
  await getButton(first, "To the end").click();
  assert.deepEqual(await dialog.locator(".seat-stack").allTextContents(), ["490", "510"]);
  await assertLayout(first, "replay", ".replay-controls");
  assert.match(await dialog.locator(".replay-line").innerText(), /wins 20/);
  await assertAccessible(first);

  const [download] = await Promise.all([
    first.waitForEvent("download"),
    first.getByRole("link", { name: "Download as PHH" }).click(),
  ]);
  const file = `${await download.path()}.phh`;
  await download.saveAs(file);
  const dealLines = (await readFile(file, "utf8")).match(/d dh p\d \S{4}/g) ?? [];
  assert.deepEqual(dealLines.map((line) => line.endsWith("????")).sort(), [false, true]);

  execFileSync(process.env.FELT_BIN ?? "", ["check", file]);

  // The hands can still be found after leaving the table.
  await first.goto("/texas-holdem/");
  await first.locator(".earlier").getByRole("button").click();
  await row.waitFor();
});
