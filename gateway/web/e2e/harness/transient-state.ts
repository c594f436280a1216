// Helpers that observe transient UI states without timing races.
import type { Page } from "playwright-core";

/**
 * Freezes the page's `Date.now` as soon as an element matches `selector`. PlaybackScheduler reads that clock, so
 * the displayed state stops changing. Timers still run, so the socket and the buttons keep working.
 */
export async function stopClock(page: Page, selector = "body") {
  const clock = await page.evaluateHandle((selector) => {
    const realNow = Date.now;
    const clock = { now: 0, realNow };
    const stopIfShown = () => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      clock.now = realNow();
      Date.now = () => clock.now;
    };
    const observer = new MutationObserver(stopIfShown);
    observer.observe(document.body, { subtree: true, childList: true });
    stopIfShown();
    return clock;
  }, selector);
  return {
    advance: (ms: number) =>
      clock.evaluate((clock, ms) => {
        clock.now += ms;
      }, ms),
    restart: () =>
      clock.evaluate((clock) => {
        Date.now = clock.realNow;
      }),
  };
}

/** Starts observing the elements that match `selector`. The returned function waits until one has contained `text`. */
export async function watchForText(
  page: Page,
  selector: string,
  text: string,
): Promise<() => Promise<unknown>> {
  const watch = await page.evaluateHandle(
    ({ selector, text }) => {
      const watch = { seen: false };
      new MutationObserver(() => {
        watch.seen ||= [...document.querySelectorAll(selector)].some(
          (element) => element.textContent?.trim() === text,
        );
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
      return watch;
    },
    { selector, text },
  );
  return () => page.waitForFunction((watch) => watch.seen, watch);
}
