// Opens pages of the built book in Chromium, over file:// and with no network.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const BUILT = fileURLToPath(new URL("../book", import.meta.url));
assert.ok(existsSync(join(BUILT, "index.html")), "run `cargo book` first");

export const PAGES = readdirSync(BUILT, { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => path.endsWith(".html"))
  // It asks a web server where the book is, and only a server shows it.
  .filter((path) => path !== "404.html")
  .sort();

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome", "chrome"]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const path = process.env.CHROMIUM || found;
  assert.ok(path, "install Chromium, or set CHROMIUM to its path");
  return path;
}

export const browser = await chromium.launch({ executablePath: findChromium() });
after(() => browser.close());

/**
 * Runs `use` on a page, and fails if the page reports an error meanwhile.
 * @param {string} path
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page, loaded: string[]) => Promise<void>} use
 */
export async function visit(path, options, use) {
  const viewport = { width: 1366, height: 768 };
  const page = await browser.newPage({ viewport, offline: true, ...options });
  /** @type {string[]} */
  const errors = [];
  /** @type {string[]} */
  const loaded = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (m) => m.type() === "error" && errors.push(m.text()));
  page.on("request", (request) => loaded.push(request.url()));
  try {
    await page.goto(pathToFileURL(join(BUILT, path)).href);
    if (options.javaScriptEnabled !== false && path !== "print.html") {
      const stepper = await page.locator(".stepper").count();
      if (stepper > 0) await page.waitForSelector(".stepper .card");
    }
    await use(page, loaded);
  } finally {
    await page.close();
    assert.deepEqual(errors, [], `errors on ${path}`);
  }
}

/** @param {Page} page */
export function unfold(page) {
  return page.$$eval("details", (all) => all.forEach((d) => (d.open = true)));
}

/**
 * The page, and whatever in its text scrolls or is cut off sideways.
 * @param {Page} page
 */
export function tooWide(page) {
  return page.$$eval("html, #mdbook-content, main, main *", (all) =>
    all
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .filter(
        (box) =>
          box.matches("html, main, pre, table") ||
          getComputedStyle(box).overflowX !== "visible",
      )
      .filter((box) => box instanceof HTMLElement && box.clientWidth > 0)
      .map((box) => `${box.localName}: ${box.textContent.trim().slice(0, 60)}`),
  );
}

/**
 * Each two labels that overlap in a diagram, and each that leaves its frame.
 * @param {Page} page
 */
export function misplacedLabels(page) {
  return page.$$eval("main svg:has(text)", (diagrams) =>
    diagrams.flatMap((diagram) => {
      const frame = diagram.getBoundingClientRect();
      const labels = [...diagram.querySelectorAll("text")]
        .map((t) => ({ text: t.textContent, box: t.getBoundingClientRect() }))
        .filter(({ box }) => box.width > 0);
      return labels.flatMap(({ text, box }, index) => {
        if (box.left < frame.left - 1 || box.right > frame.right + 1) {
          return `${text} leaves the frame`;
        }
        return labels
          .slice(0, index)
          .filter(({ box: b }) => b.left < box.right && box.left < b.right)
          .filter(({ box: b }) => b.top < box.bottom && box.top < b.bottom)
          .map((other) => `${text} overlaps ${other.text}`);
      });
    }),
  );
}
