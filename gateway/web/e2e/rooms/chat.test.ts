import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { getButton, setUpFelt } from "../harness/felt";
import { assertLayoutAndAccessibility } from "../harness/steps";
import { changeSettings, closeDialog, getToggle } from "./lobby-steps";
import { acceptInvitation, getSeat, openTable } from "./players";

const felt = setUpFelt({ RATE_LIMITS: "on" });

const getMessageInput = (page: Page) => page.getByRole("textbox", { name: "Message" });

async function sendMessage(page: Page, text: string): Promise<void> {
  await getMessageInput(page).fill(text);
  await page.keyboard.press("Enter");
}

test("chat has bubbles, an unread count, history, a rate limit and the host's controls", async () => {
  const [ana, bo] = await Promise.all([felt.newPage(), felt.newPage()]);
  await openTable(ana, "Ana");
  await acceptInvitation(bo, "Bo", ana.url());
  await getButton(bo, "Chat").click();
  const markup = "<b>nice</b> 好牌";
  await sendMessage(bo, markup);
  await Promise.all([getSeat(ana, "Bo").getByText("👏").waitFor(), getButton(bo, "👏").click()]);

  await ana.reload();
  await getButton(ana, "Chat, 2 unread messages").click();
  await ana.getByRole("log", { name: "Messages" }).getByText(markup).waitFor();
  await assertLayoutAndAccessibility(ana, "chat", ".chat-input");
  await getButton(ana, "Mute Bo").first().click();
  await getButton(bo, "Chat").click();
  await bo.getByText("The host has muted you.").waitFor();
  await getButton(ana, "Unmute Bo").click();
  await getMessageInput(bo).waitFor();
  await closeDialog(ana);
  await ana.reload();
  await getButton(ana, "Chat").waitFor();

  // One task submits them all, so the limit of 15 cannot refill in between.
  await getMessageInput(bo).evaluate((input: HTMLInputElement) => {
    for (let index = 0; index < 20; index++) {
      input.value = `line${index}`;
      input.dispatchEvent(new Event("input"));
      input.form?.requestSubmit();
    }
  });
  await bo.getByText(/^Too many messages\. Try again in \d+ seconds?\.$/).waitFor();
  assert.match(await getMessageInput(bo).inputValue(), /line1\d/);

  await changeSettings(ana, () => getToggle(ana, "Chat").uncheck());
  await bo.getByText("The host has turned chat off.").waitFor();
  await getButton(ana, /^Chat/).waitFor({ state: "detached" });
});
