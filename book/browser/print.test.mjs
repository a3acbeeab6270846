// Needs poppler's `pdftotext` and `pdfinfo`.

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
  execFileSync("pdftotext", ["-W", "600", "-H", "795", ...how, PATH, "-"], {
    encoding: "utf8",
    maxBuffer: 1 << 26,
  }).split("\f");
const TEXTS = pagesOf("-raw");

/** The page of each id that a link leads to. */
const DESTINATIONS = Object.fromEntries(
  [
    ...execFileSync("pdfinfo", ["-dests", PATH], { encoding: "utf8" })
      .matchAll(/^ *(\d+) .*"(.*)"$/gm),
  ].map(([, folio, id]) => [id, Number(folio)]),
);

/**
 * Leaves what neither line breaks nor ligatures can change.
 * @param {string} text
 */
const letters = (text) => text.normalize("NFKD").replace(/[^\p{L}\d]/gu, "");

/** @param {Page} page */
async function losesNothing(page) {
  const printed = letters(TEXTS.join("").replace(/\(p\.\s*\d+\)/g, ""));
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
  const end = DESTINATIONS["chapter-0"] - 1;
  const entries = pagesOf("-layout", "-l", `${end}`)
    .flatMap((text) => [...text.matchAll(/^ *([\d.]*).*\S {2,}(\d+)$/gm)])
    .map(([, number, folio]) => ({ number, folio: Number(folio) }));
  assert.equal(entries.length, titles.length);
  for (const [index, { number, folio }] of entries.entries()) {
    const heading = `${number} ${titles[index]}`;
    const lines = TEXTS[folio - 1].split("\n").map(letters);
    const starts = (/** @type {number} */ i) =>
      lines.slice(i).join("").startsWith(letters(heading));
    assert.ok([...lines.keys()].some(starts), `${heading}, ${folio}`);
  }
}

/** @param {Page} page */
async function numbersItsLinks(page) {
  // A narrow cell of a table may be read across, so only the prose is asked.
  const links = await page.$$eval("main :is(p, li) > a[href^='#']", (all) =>
    all
      .filter((link) => link.checkVisibility())
      .map((link) => [link.textContent, link.getAttribute("href")?.slice(1) ?? ""]),
  );
  assert.ok(links.length > 100);
  const printed = letters(TEXTS.join(""));
  const wanted = links.map(([text, id]) => `${text} (p. ${DESTINATIONS[id]})`);
  assert.deepEqual(wanted.filter((text) => !printed.includes(letters(text))), []);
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
    await t.test("gives each link its page", () => numbersItsLinks(page));
  }));

test("no page of the PDF is nearly empty, but before a worksheet or at the end", () => {
  // The text that lies more than a tenth of the way down.
  const lower = pagesOf("-y", "115", "-H", "680").slice(0, -2);
  const sheets = ["worksheet", "worksheet-answers", "three-lectures-and-two-labs"];
  const lastPages = sheets.map((id) => DESTINATIONS[id] - 1);
  const empty = lower.flatMap((text, index) => (text.trim() ? [] : [index + 1]));
  assert.deepEqual(empty.filter((folio) => !lastPages.includes(folio)), []);
});

test("a dark page prints unfolded and light, and is then as it was", () =>
  visit("stepper.html", { colorScheme: "dark" }, async (page) => {
    const changed = page.locator("html.light, main details[open]");
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal(await changed.count(), 2);
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    assert.equal(await changed.count(), 0);
  }));
