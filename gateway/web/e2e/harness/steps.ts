// Test steps shared by the arena, lab and operator tests.
import type { Page } from "playwright-core";
import { assertAccessible, assertLayout } from "./checks";
import { getButton } from "./felt";

export const LONG_NAME = "Непобедимый Карточный Шулер 河の鼠 مرحبا";

export async function signUp(page: Page, username: string): Promise<void> {
  await getButton(page, "Create an account").click();
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password").fill("correct horse");
  await getButton(page, "Create account").click();
}

export async function assertLayoutAndAccessibility(
  page: Page,
  label: string,
  visibleSelector?: string,
): Promise<void> {
  await assertLayout(page, label, visibleSelector);
  await assertAccessible(page);
}

export const readSnippet = (page: Page, label: string) =>
  page.getByRole("dialog").getByRole("figure", { name: label, exact: true }).locator("pre").innerText();
