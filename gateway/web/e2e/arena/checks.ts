// Assertions and API calls that the arena's and the lab's tests share.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { assertLayoutAndAccessibility } from "../harness/steps";

/** Runs in the page. Lists visible text, also in SVG and in scaled elements, that is rendered at 10 px or less. */
function findSmallText(): string[] {
  return [...document.body.querySelectorAll("*")].flatMap((element) => {
    const text = [...element.childNodes]
      .map((node) => (node instanceof Text ? node.data.trim() : ""))
      .join("");
    if (!text || !element.checkVisibility() || element.closest(".sr-only")) return [];
    const isScalable = element instanceof HTMLElement && element.offsetHeight > 0;
    const scale = isScalable ? element.getBoundingClientRect().height / element.offsetHeight : 1;
    const sizePx = Number.parseFloat(getComputedStyle(element).fontSize) * scale;
    return sizePx <= 10 ? [`${element.getAttribute("class")} "${text}": ${sizePx.toFixed(1)} px`] : [];
  });
}

/** Checks layout and accessibility, and the size of all text at the page's own (phone) viewport. */
export async function assertPage(page: Page, label: string, visibleSelector?: string): Promise<void> {
  assert.deepEqual(await page.evaluate(findSmallText), []);
  await assertLayoutAndAccessibility(page, label, visibleSelector);
}

export async function assertSurvivesBackdropClick(page: Page, label: string): Promise<void> {
  await page.mouse.click(2, 2);
  await assertPage(page, label);
  assert.equal(await page.getByRole("dialog").count(), 1);
}

/** Calls the JSON API with the page's session, and fails on an error status. */
export function callApi<T>(page: Page, method: string, path: string, body?: object): Promise<T> {
  return page.evaluate(
    async ({ method, path, body }) => {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(path, { method, headers, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
      return response.json();
    },
    { method, path, body },
  );
}

/** Registers an account, and leaves `page` signed in from its next navigation on. */
export async function registerAccount(page: Page, username: string): Promise<void> {
  await page.goto("/healthz");
  await callApi(page, "POST", "/api/auth/register", { username, password: "correct horse" });
}
