import assert from "node:assert/strict";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { saveScreenshot, VIEWPORTS } from "./felt";

/** Fails on any axe violation, including those of best-practice rules. */
export async function assertAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`)),
    [],
  );
}

/**
 * Runs in the page. Lists elements that overlap, overflow or are clipped, and those that match `visibleSelector`
 * but are outside the viewport.
 */
function findLayoutViolations(visibleSelector?: string): string[] {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const elementSelector =
    ".seat, .vacant, .dead-button, .missed, .bet, .board, .total, .pots li, .centrepiece > *, .result li, .replay-title, .notice > *, .button:not(.skip), .input, .slider, h1, h2";
  const visibleElements = [...root.querySelectorAll<HTMLElement>(elementSelector)].filter((element) =>
    element.checkVisibility(),
  );
  const describeElement = (element: Element) =>
    `${element.className || element.tagName} "${element.textContent?.slice(0, 24)}"`;
  const violations: string[] = [];

  for (const box of [
    document.documentElement,
    ...root.querySelectorAll(".dialog-body, .log, .pots li, .button, .tag, .top-facts p, .tournament-bar"),
  ]) {
    if (box.scrollWidth > box.clientWidth + 1)
      violations.push(`${describeElement(box)} is too narrow for its contents`);
  }
  for (const bar of root.querySelectorAll(".top-bar")) {
    if ((bar.querySelector(".top-facts")?.clientHeight ?? 0) > bar.clientHeight)
      violations.push(`${describeElement(bar)} is too low for its contents`);
  }
  for (const label of root.querySelectorAll(
    ".seat-name, .seat-stack, .tag, .bet, .pots li, .vacant button",
  )) {
    const fontSize = Number.parseFloat(getComputedStyle(label).fontSize);
    if (fontSize < 11)
      violations.push(`${describeElement(label)} has a font size of ${fontSize}px, below 11px`);
  }
  for (const element of visibleSelector ? root.querySelectorAll(visibleSelector) : []) {
    const { top, bottom } = element.getBoundingClientRect();
    if (top < -1 || bottom > innerHeight + 1) violations.push(`${describeElement(element)} needs a scroll`);
  }
  for (const [index, element] of visibleElements.entries()) {
    const a = element.getBoundingClientRect();
    const frame = (element.closest(".table-box, .dock") ?? document.documentElement).getBoundingClientRect();
    const overflowsVertically =
      element.closest(".table-box, .dock") && (a.top < frame.top - 1 || a.bottom > frame.bottom + 1);
    if (a.left < frame.left - 1 || a.right > frame.right + 1 || overflowsVertically)
      violations.push(`${describeElement(element)} is cut off`);
    for (const other of visibleElements.slice(index + 1)) {
      const b = other.getBoundingClientRect();
      const overlap = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
      // Content scrolled under a dialog's heading is clipped, so it is not an overlap.
      const shareScroller = element.closest(".dialog-body") === other.closest(".dialog-body");
      if (overlap > 1 && shareScroller && !element.contains(other))
        violations.push(`${describeElement(element)} overlaps ${describeElement(other)}`);
    }
  }
  return violations;
}

/**
 * Asserts that `page` has no layout violations in any of VIEWPORTS. Elements that match `visibleSelector` must be
 * visible without scrolling. If SCREENSHOTS is set, it saves a screenshot of each viewport to that directory.
 */
export async function assertLayout(page: Page, label: string, visibleSelector?: string): Promise<void> {
  const originalViewport = page.viewportSize();
  const violations: string[] = [];
  for (const [size, viewport] of Object.entries(VIEWPORTS)) {
    await page.setViewportSize(viewport);
    await page.evaluate(
      "document.fonts.ready.then(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))",
    );
    await saveScreenshot(page, `${label}-${size}`);
    violations.push(
      ...(await page.evaluate(findLayoutViolations, visibleSelector)).map(
        (violation) => `${label}, ${size}: ${violation}`,
      ),
    );
  }
  if (originalViewport) await page.setViewportSize(originalViewport);
  assert.deepEqual(violations, []);
}
