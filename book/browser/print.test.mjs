// Needs poppler's `pdftotext` and `pdfinfo`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BUILT, go, visit } from "./book.mjs";
import { flaws } from "./flaws.mjs";

/** @typedef {import("playwright-core").Page} Page */

/**
 * @param {Buffer} pdf
 * @param {string[]} how
 */
function pagesOf(pdf, how = ["-raw"]) {
  const options = { input: pdf, maxBuffer: 1 << 26 };
  const text = execFileSync("pdftotext", [...how, "-", "-"], options);
  return text.toString().split("\f").slice(0, -1);
}

// A handout has its PDF beside the site.
const PATH = ["lamport-rendezvous.pdf", "../lamport-rendezvous-lecturer.pdf"]
  .map((name) => join(BUILT, name))
  .find(existsSync);
assert.ok(PATH, "run `cargo book --pdf` first");
const BOOK = readFileSync(PATH);

/** In points from the top of an A4 sheet. The page's number lies below. */
const FOOT = "795";
const ABOVE_FOOT = ["-W", "600", "-H", FOOT];
const TEXTS = pagesOf(BOOK, ["-raw", ...ABOVE_FOOT]);

/**
 * Leaves what neither line breaks nor ligatures can change.
 * @param {string} text
 */
const letters = (text) => text.normalize("NFKD").replace(/[^\p{L}\d]/gu, "");

/**
 * The text of each element, with the notes that CSS puts in the middle of it.
 * @param {Element[]} all
 */
function withNotes(all) {
  /** @type {(node: Node) => string} */
  const textOf = (node) => {
    if (!(node instanceof Element)) return node.textContent ?? "";
    const { content } = getComputedStyle(node, "::after");
    const note = content.startsWith('"') ? content : "";
    return [...node.childNodes].map(textOf).join("") + note;
  };
  return all.map(textOf);
}

/** @param {Page} page */
async function losesNothing(page) {
  const printed = letters(TEXTS.join(""));
  for (const selector of [
    "main details :is(p, li):not(:has(p, li, figure))",
    ".line:not(.live *)",
    "#chinese-terms ~ * td:first-child",
  ]) {
    const texts = await page.locator(selector).evaluateAll(withNotes);
    assert.ok(texts.length > 0);
    const lost = texts.filter((text) => !printed.includes(letters(text)));
    assert.deepEqual(lost, []);
  }
  const cut = (await page.evaluate(flaws)).filter((it) => /^too wide/.test(it));
  assert.deepEqual(cut, []);
}

/** @param {Page} page */
async function hasTrueContents(page) {
  const titles = await page.locator("main h1").allTextContents();
  const end = TEXTS.findIndex(
    (text, index) => index > 1 && letters(text).startsWith(letters(titles[0])),
  );
  const entries = pagesOf(BOOK, ["-layout", "-l", `${end}`, ...ABOVE_FOOT])
    .flatMap((text) => [...text.matchAll(/^ *([\d.]*).*\S {2,}(\d+)$/gm)])
    .map(([, number, folio]) => ({ number, folio: Number(folio) }));
  assert.equal(entries.length, titles.length);
  for (const [index, { number, folio }] of entries.entries()) {
    const heading = `${number} ${titles[index]}`;
    const opening = letters(TEXTS[folio - 1]);
    assert.ok(opening.startsWith(letters(heading)), `${heading}, ${folio}`);
  }
}

/** @param {Page} page */
async function hasPairsSideBySide(page) {
  const pairs = await page.$$eval(".pair", (all) =>
    all.map((pair) =>
      [...pair.querySelectorAll("figcaption")]
        .filter((caption) => caption.checkVisibility())
        .map((caption) => caption.textContent),
    ),
  );
  assert.ok(pairs.some(([, right]) => right?.startsWith("Rust, module")));
  const rows = pagesOf(BOOK, ["-layout"]).join("").split("\n").map(letters);
  let row = -1;
  for (const captions of pairs.filter(({ length }) => length > 1)) {
    const starts = captions.map((caption) => letters(caption).slice(0, 12));
    const together = new RegExp(`^${starts.join(".*")}`);
    row = rows.findIndex((text, index) => index > row && together.test(text));
    assert.ok(row >= 0, `not side by side: ${captions.join(" and ")}`);
  }
}

// The whole book is slow to open, so it is opened once, as wide as A4's text.
test("the PDF", (t) =>
  visit("toc.html", { viewport: { width: 695, height: 990 } }, async (page) => {
    await page.emulateMedia({ media: "print" });
    await page.addInitScript("print = () => {}");
    await go(page, "print.html");
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    for (const check of [losesNothing, hasTrueContents, hasPairsSideBySide]) {
      await t.test(check.name, () => check(page));
    }
  }));

test("every page is A4, and each after the title page has its number", () => {
  const info = execFileSync("pdfinfo", ["-l", "9999", "-"], { input: BOOK });
  assert.equal(info.toString().match(/size: .*\(A4\)/g)?.length, TEXTS.length);
  assert.match(TEXTS[0], /^Lamport.s rendezvous\n/);
  const feet = pagesOf(BOOK, ["-layout", "-y", FOOT, "-W", "600", "-H", "50"]);
  assert.deepEqual(
    feet.map((foot) => foot.trim().split(/\s+/).at(-1)),
    feet.map((_, index) => (index === 0 ? "" : `${index + 1}`)),
  );
});

test("a dark page prints unfolded and light, and is then as it was", () =>
  visit(
    "challenges/no-tiebreak.html",
    { colorScheme: "dark" },
    async (page) => {
      const watching = await page.evaluateHandle(() => {
        const look = () => ({
          paper: getComputedStyle(document.documentElement).backgroundColor,
          unfolded: document.querySelectorAll("main details[open]").length,
        });
        const looks = [look()];
        addEventListener("beforeprint", () => looks.push(look()));
        return () => [...looks, look()];
      });
      await page.pdf();
      const [before, during, after] = await watching.evaluate((get) => get());
      assert.deepEqual(during, { paper: "rgb(255, 255, 255)", unfolded: 2 });
      assert.notEqual(before.paper, during.paper);
      assert.deepEqual(after, before);
    },
  ));

test("the worksheet's print icon prints the sheet alone", () =>
  visit("worksheet.html", {}, async (page) => {
    await page.evaluate("window.print = () => (document.title = 'printed')");
    await page.getByLabel("Print this sheet").click();
    assert.equal(await page.title(), "printed");
    await page.emulateMedia({ media: "print" });
    assert.ok(!(await page.isVisible("main [href$='answers.html']")));
  }));
