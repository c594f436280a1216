import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { getButton, setUpFelt } from "../harness/felt";
import { assertLayoutAndAccessibility } from "../harness/steps";
import { changeSettings, closeDialog, getToggle, requestSeat, submitBuyIn } from "./lobby-steps";
import { clickMenuItem, getHeading, getSeat, openTable, startGame, waitForTurnOrder } from "./players";

const felt = setUpFelt();

test("with the cash game preset, players choose buy-ins and the host approves or declines them", async () => {
  const [ana, bo] = await Promise.all([felt.newPage(), felt.newPage()]);
  await openTable(ana, "Ana");
  await changeSettings(ana, async () => {
    await getButton(ana, "Cash game").click();
    assert(await getToggle(ana, "Straddle").isChecked());
    assert.equal(await ana.getByLabel("Time bank").inputValue(), "60000");
    await assertLayoutAndAccessibility(ana, "settings");
    await ana.getByLabel("Minimum buy-in").fill("3000");
    await getButton(ana, "Save").click();
    await ana.getByText("The minimum buy-in cannot be more than the maximum.").waitFor();
    await ana.getByLabel("Minimum buy-in").fill("200");
  });
  await clickMenuItem(ana, "Buy-in");
  await submitBuyIn(ana, 1000);
  await getSeat(ana, "Ana").getByText("1,000").waitFor();

  await requestSeat(bo, "Bo", ana.url());
  await submitBuyIn(bo, 2000);
  await getButton(ana, "Decline").click();
  await bo.getByText("The host declined your request for a seat.").waitFor();
  await getButton(bo, "Try again").click();
  await submitBuyIn(bo, 300);
  await bo.getByText("Waiting for the host to let you in").waitFor();
  await bo.reload();
  await bo.getByText("Waiting for the host to let you in").waitFor();
  await ana.getByText("Bo asks to join with 300.").waitFor();
  await assertLayoutAndAccessibility(ana, "admission");
  await getButton(ana, "Approve").click();
  await getButton(bo, "I’m ready").click();
  await getButton(ana, "Start game").click();
  await getHeading(bo, "Hand 1").waitFor();

  await clickMenuItem(bo, "Add chips");
  await submitBuyIn(bo, 150);
  await bo.getByText("Waiting for the host to approve your 150 chips.").waitFor();
  await getButton(ana, "Approve").click();
  await bo.getByText("The host approved your chips.").waitFor();
  await getButton((await waitForTurnOrder(ana, bo))[0], "Fold").click();
  await getHeading(bo, "Hand 2").waitFor();
  await clickMenuItem(bo, "Ledger");
  await bo.getByText("Bo tops up +150").waitFor();
  await bo.getByRole("row", { name: /^Bo 450 / }).waitFor();
  await bo.getByRole("row", { name: /^Ana 1,000 / }).waitFor();
});

test("the host's changes show in the ledger, which is copied and downloaded", async () => {
  const { ana, bo } = await startGame(felt);
  await changeSettings(ana, async () => {
    await ana.getByLabel("Big blind", { exact: true }).fill("20");
    await ana.getByLabel("Time to act").selectOption("5 min");
  });
  await clickMenuItem(ana, "Ledger");
  await getButton(ana, "Correct a stack").click();
  await ana.getByLabel("Player", { exact: true }).selectOption("Bo");
  await ana.getByLabel("Change", { exact: true }).selectOption("Remove");
  await ana.getByLabel("Chips", { exact: true }).fill("501");
  await getButton(ana, "Apply correction").click();
  await ana.getByText("That correction would make the stack negative or too large.").waitFor();
  await ana.getByLabel("Chips", { exact: true }).fill("100");
  await getButton(ana, "Apply correction").click();
  await ana.getByText("Correction for Bo: −100 after this hand").waitFor();
  await closeDialog(ana);

  const [foldingPage] = await waitForTurnOrder(ana, bo);
  const [payer, payee] = foldingPage === ana ? ["Ana", "Bo"] : ["Bo", "Ana"];
  await getButton(foldingPage, "Fold").click();
  await getHeading(bo, "Hand 2").waitFor();
  await getSeat(bo, "Ana").waitFor();
  await clickMenuItem(bo, "Ledger");
  await bo.getByText(`${payer} pays ${payee} 5`).waitFor();
  assert.deepEqual(await bo.getByRole("list", { name: "Changes" }).getByRole("listitem").allInnerTexts(), [
    "Correction for Bo: −100 from hand 2",
    "5 min to act from hand 2",
    "Blinds 5/20 from hand 2",
  ]);
  await bo.getByLabel("Value of one chip").fill("0,25");
  await bo.getByText(`${payer} pays ${payee} 1.25`).waitFor();
  await assertLayoutAndAccessibility(bo, "ledger-sheet");

  const copiedText = await bo.evaluateHandle(() => {
    const copied = { text: "" };
    document.addEventListener("copy", ({ target }) => {
      copied.text = (target as HTMLTextAreaElement).value;
    });
    return copied;
  });
  await getButton(bo, "Copy as text").click();
  assert.deepEqual((await copiedText.jsonValue()).text.split("\n").slice(1), [
    `${payee}: +5 (+1.25)`,
    `${payer}: −5 (-1.25)`,
    "",
    `${payer} pays ${payee} 1.25`,
  ]);
  const [download] = await Promise.all([
    bo.waitForEvent("download"),
    bo.getByRole("link", { name: "CSV" }).click(),
  ]);
  const csv = await readFile(await download.path(), "utf8");
  assert.match(csv, /^\ufeff"Player","Bought in","Stack","Net","Corrections","Value"\r\n/);
  assert.match(csv, /"Bo",400,(395,-5,-100,-1\.25|405,5,-100,1\.25)\r\n/);
  assert(csv.endsWith(`"${payer}","${payee}",5,1.25\r\n`), csv);
});
