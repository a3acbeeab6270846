// Needs poppler's `pdftotext`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BUILT, go, visit } from "./book.mjs";

/** @typedef {import("playwright-core").Page} Page */

// A handout has its PDF beside the site.
const PATH = ["lamport-rendezvous.pdf", "../lamport-rendezvous-lecturer.pdf"]
  .map((name) => join(BUILT, name))
  .find(existsSync);
assert.ok(PATH, "run `cargo book --pdf` first");

/**
 * The text of each page, above the foot of an A4 sheet.
 * @param {string[]} how
 */
const pagesOf = (...how) =>
  execFileSync("pdftotext", [...how, "-W", "600", "-H", "795", PATH, "-"], {
    encoding: "utf8",
    maxBuffer: 1 << 26,
  }).split("\f");
const TEXTS = pagesOf("-raw");

/**
 * Leaves what neither line breaks nor ligatures can change.
 * @param {string} text
 */
const letters = (text) => text.normalize("NFKD").replace(/[^\p{L}\d]/gu, "");

/** @param {Page} page */
async function losesNothing(page) {
  const printed = letters(TEXTS.join(""));
  for (const selector of [
    "main details :is(p, li):not(:has(p, li, figure))",
    ".line:not(.live *, :has(a, mark))",
    "#chinese-terms ~ * td:first-child",
  ]) {
    const texts = await page.locator(selector).allTextContents();
    assert.ok(texts.length > 0);
    const lost = texts.filter((text) => !printed.includes(letters(text)));
    assert.deepEqual(lost, []);
  }
  const cut = await page.$$eval("main, pre > code, .table-wrapper", (all) =>
    all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent),
  );
  assert.deepEqual(cut, []);
}

/** @param {Page} page */
async function hasTrueContents(page) {
  const titles = await page.locator("main h1").allTextContents();
  const end = TEXTS.findIndex(
    (text, index) => index > 1 && letters(text).startsWith(letters(titles[0])),
  );
  const entries = pagesOf("-layout", "-l", `${end}`)
    .flatMap((text) => [...text.matchAll(/^ *([\d.]*).*\S {2,}(\d+)$/gm)])
    .map(([, number, folio]) => ({ number, folio: Number(folio) }));
  assert.equal(entries.length, titles.length);
  for (const [index, { number, folio }] of entries.entries()) {
    const heading = `${number} ${titles[index]}`;
    const opening = letters(TEXTS[folio - 1]);
    assert.ok(opening.startsWith(letters(heading)), `${heading}, ${folio}`);
  }
}

// The whole book is slow to open, so it is opened once, as wide as A4's text.
test("the PDF", (t) =>
  visit("toc.html", { viewport: { width: 695, height: 990 } }, async (page) => {
    await page.emulateMedia({ media: "print" });
    await page.addInitScript("print = () => {}");
    await go(page, "print.html");
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await t.test("loses nothing", () => losesNothing(page));
    await t.test("has true contents", () => hasTrueContents(page));
  }));

test("a dark page prints unfolded and light, and is then as it was", () =>
  visit("stepper.html", { colorScheme: "dark" }, async (page) => {
    const changed = page.locator("html.light, main details[open]");
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal(await changed.count(), 2);
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    assert.equal(await changed.count(), 0);
  }));
