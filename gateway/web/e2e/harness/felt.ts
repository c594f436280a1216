// The browser test fixture: one server and one Chromium process for each test file.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after, afterEach, before } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { LANGUAGES, type Language } from "../../src/i18n/language";
import { Server } from "./server";

export const VIEWPORTS = {
  phone: { width: 360, height: 740 },
  landscape: { width: 844, height: 390 },
  desktop: { width: 1440, height: 900 },
};

/** Browsers treat localhost as a secure context. Another host name reproduces plain HTTP on a home network. */
const HOST = "felt.test";
export const TIMEOUT_MS = 45_000;

/** Short delays, and timeouts long enough not to expire under CPU load. */
const SERVER_SETTINGS = {
  BOT_DELAY_MS: "0",
  NEXT_HAND_DELAY_MS: "300",
  ACTION_TIMEOUT_MS: "120000",
  RECONNECT_ACTION_TIMEOUT_MS: "120000",
  RATE_LIMITS: "off",
};

function findChromium(): string {
  const directories = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    directories.map((directory) => path.join(directory, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath)
    throw new Error("Chromium is not on PATH; install it, or set CHROMIUM to its location");
  return executablePath;
}

/** Saves a screenshot of `page` to the directory in SCREENSHOTS, if that is set. */
export async function saveScreenshot(page: Page, name: string): Promise<void> {
  const directory = process.env.SCREENSHOTS;
  if (directory) await page.screenshot({ path: path.join(directory, `${name.replace(/\W+/g, "-")}.png`) });
}

export interface FeltFixture {
  server: Server;
  /**
   * Opens a blank page in a new browser context, with `baseURL` set. It is closed after the test.
   * `language` is the browser's language, English by default.
   */
  newPage(options?: BrowserContextOptions & { language?: Language }): Promise<Page>;
}

/**
 * Registers the fixture's hooks; call it once per test file. `settings` are the server's environment variables. A
 * test also fails if a page throws, violates the Content-Security-Policy or sends a request to another origin.
 */
export function setUpFelt(settings: Record<string, string> = {}): FeltFixture {
  let browser: Browser;
  const violations: string[] = [];

  const felt = {
    async newPage({ language = "en", ...options } = {}) {
      const baseURL = `http://${HOST}:${felt.server.port}`;
      const context = await browser.newContext({
        baseURL,
        viewport: VIEWPORTS.phone,
        locale: LANGUAGES[language].tag,
        reducedMotion: "reduce",
        ...options,
      });
      context.setDefaultTimeout(TIMEOUT_MS);
      // tsx wraps named functions in `__name`, including those that a test passes to `page.evaluate`.
      await context.addInitScript("globalThis.__name = (fn) => fn");
      context.on("weberror", (violation) => violations.push(String(violation.error().stack)));
      context.on(
        "console",
        (line) => line.text().includes("Content Security Policy") && violations.push(line.text()),
      );
      context.on(
        "request",
        (request) => new URL(request.url()).origin === baseURL || violations.push(request.url()),
      );
      return context.newPage();
    },
  } as FeltFixture;

  before(async () => {
    [felt.server, browser] = await Promise.all([
      Server.create({ ...SERVER_SETTINGS, ...settings }),
      chromium.launch({
        executablePath: findChromium(),
        args: [
          "--disable-gpu",
          "--no-proxy-server",
          `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`,
        ],
      }),
    ]);
  });
  afterEach(async (test) => {
    const pages = browser.contexts().flatMap((context) => context.pages());
    for (const [index, page] of pages.entries())
      await saveScreenshot(page, `end-${test.name.slice(0, 24)}-${index}`);
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(violations.splice(0), []);
  });
  after(() => Promise.all([browser?.close(), felt.server?.remove()]));
  return felt;
}

export const getButton = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
