// Opens pages of the built book in Chromium, over file:// and with no network.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const DEFAULT = fileURLToPath(new URL("../book", import.meta.url));
export const BUILT = resolve(process.env.BOOK || DEFAULT);
assert.ok(existsSync(join(BUILT, "index.html")), "run `cargo book` first");

/** Every chapter. */
export const PAGES = readdirSync(BUILT, { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /(?<!^(index|print|toc))\.html$/.test(path))
  .sort();

export const PHONE = { viewport: { width: 390, height: 768 } };

/** @param {string} path */
export const htmlOf = (path) => readFileSync(join(BUILT, path), "utf8");

/** @param {string} path It may end in a query and a fragment. */
export const urlOf = (path) => new URL(path, `${pathToFileURL(BUILT)}/`).href;

const CHROMIUM = process.env.CHROMIUM || "/usr/bin/chromium";

/** @type {import("playwright-core").Browser | undefined} */
let browser;
after(() => browser?.close());

/**
 * Goes to a page, and waits for its stepper if it has one.
 * @param {Page} page
 * @param {string} path
 */
export async function go(page, path) {
  await page.goto(urlOf(path));
  if (await page.locator(".live:not([hidden])").count()) await page.waitForSelector(".card");
}

/**
 * Runs `use` on a page, and fails if the page reports an error meanwhile.
 * @param {string} path
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page, errors: string[]) => Promise<void>} use
 */
export async function visit(path, options, use) {
  browser ??= await chromium.launch({ executablePath: CHROMIUM });
  const viewport = { width: 1366, height: 768 };
  const page = await browser.newPage({ viewport, offline: true, ...options });
  // Far longer than any wait needs on a busy machine.
  page.setDefaultTimeout(180_000);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (m) => m.type() === "error" && errors.push(m.text()));
  try {
    await go(page, path);
    await use(page, errors);
  } finally {
    await page.close();
  }
  assert.deepEqual(errors, [], `errors on ${path}`);
}
