// Needs poppler's `pdftotext` and `pdfinfo`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BUILT, tooWide, unfold, visit } from "./book.mjs";

/**
 * @param {Buffer} pdf
 * @param {string[]} how
 */
function pagesOf(pdf, how = ["-raw"]) {
  const options = { input: pdf, maxBuffer: 1 << 26 };
  const text = execFileSync("pdftotext", [...how, "-", "-"], options);
  return text.toString().split("\f").slice(0, -1);
}

const NAME = readdirSync(BUILT).find((name) => /^lamport.*\.pdf$/.test(name));
assert.ok(NAME, "run `cargo book --pdf` first");
const BOOK = readFileSync(join(BUILT, NAME));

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

test("the PDF has every folded answer, line of code and Chinese term", () =>
  visit("print.html", {}, async (page) => {
    await page.emulateMedia({ media: "print" });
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

test("the contents give each chapter's number and the page it starts on", () =>
  visit("print.html", {}, async (page) => {
    const titles = await page.locator("main h1").allTextContents();
    const end = TEXTS.findIndex(
      (text, index) => index > 1 && letters(text).startsWith(letters(titles[0])),
    );
    const entries = pagesOf(BOOK, ["-layout", "-l", `${end}`, ...ABOVE_FOOT])
      .flatMap((text) => [...text.matchAll(/^ *([\d.]*).*\S {2,}(\d+)$/gm)])
      .map(([, number, folio]) => ({ number, folio: Number(folio) }));
    assert.equal(entries.length, titles.length);
    assert.ok(entries.some(({ number }) => number === "1."));
    for (const [index, { number, folio }] of entries.entries()) {
      const heading = `${number} ${titles[index]}`;
      const opening = letters(TEXTS[folio - 1]);
      assert.ok(opening.startsWith(letters(heading)), `${heading}, ${folio}`);
    }
  }));

test("the panes of every pair start side by side, at 8 pt", () =>
  visit("print.html", {}, async (page) => {
    await page.emulateMedia({ media: "print" });
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    const pairs = await page.$$eval(".pair", (all) =>
      all.map((pair) =>
        [...pair.querySelectorAll("figcaption")]
          .filter((caption) => caption.checkVisibility())
          .map((caption) => caption.innerText),
      ),
    );
    const rows = pagesOf(BOOK, ["-layout"]).join("").split("\n").map(letters);
    let row = -1;
    for (const captions of pairs.filter(({ length }) => length > 1)) {
      const starts = captions.map((caption) => letters(caption).slice(0, 12));
      const together = new RegExp(`^${starts.join(".*")}`);
      row = rows.findIndex((text, index) => index > row && together.test(text));
      assert.ok(row >= 0, `not side by side: ${captions.join(" and ")}`);
    }
    for (const label of ["Rust, plain", "Rust, module"]) {
      assert.ok(pairs.some(([, right]) => right?.startsWith(label)));
    }
    const points = await page.$$eval(".pair pre > code", (all) =>
      all.map(
        (code) =>
          parseFloat(getComputedStyle(code).fontSize) *
          code.currentCSSZoom *
          0.75,
      ),
    );
    assert.ok(Math.min(...points) >= 8);
  }));

test("nothing is cut off at the width of a sheet of paper", () =>
  visit(
    "print.html",
    { viewport: { width: 695, height: 990 } },
    async (page) => {
      await page.emulateMedia({ media: "print" });
      await unfold(page);
      assert.deepEqual(await tooWide(page), []);
    },
  ));

test("the page for printing has no id twice", () =>
  visit("print.html", {}, async (page) => {
    const ids = await page.$$eval("[id]", (all) => all.map(({ id }) => id));
    assert.deepEqual(
      ids.filter((id, place) => ids.indexOf(id) < place),
      [],
    );
  }));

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
      assert.match(pagesOf(await page.pdf()).join(""), /Clocks alone leave/);
      const [before, during, after] = await watching.evaluate((get) => get());
      assert.deepEqual(during, { paper: "rgb(255, 255, 255)", unfolded: 2 });
      assert.notEqual(before.paper, during.paper);
      assert.deepEqual(after, before);
    },
  ));

for (const format of ["A4", "Letter"]) {
  test(`the phrasebook's index prints on one ${format} page`, () =>
    visit("phrasebook/index.html", {}, async (page) => {
      const [top, bottom, left, right] = Array(4).fill("1cm");
      const margin = { top, bottom, left, right };
      assert.equal(pagesOf(await page.pdf({ format, margin })).length, 1);
    }));
}
