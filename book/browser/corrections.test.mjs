import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { visit } from "./book.mjs";

/** @param {string} path From the top of the repository. */
function linesOf(path) {
  const text = readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  return text.trimEnd().split(/\r?\n/);
}

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/).join(" ");

test("each mark is on its tokens, and links both ways with its card", () =>
  visit("corrections.html", {}, async (page) => {
    for (const [id, row] of Object.entries({
      "precedence-33": /^accord := accord and$/,
      "equal-stamp-33": /me < j/,
      "direct-sent-45": /^sent /,
      "receipt-keeps-request-66": /\/= REQUETE/,
      "lower-case-quittance-2": /quittance/,
    })) {
      assert.match(words(await page.innerText(`.line:has(#${id})`)), row);
    }
    const card = await page.getAttribute("#precedence-33", "href");
    assert.equal(await page.getAttribute(`${card} strong a`, "href"), "#precedence-33");
  }));

test("the checker's table has the diagram of its run under it", () =>
  visit("corrections.html", {}, async (page) => {
    const caption = ".trace:has-text('check --fault') + .space-time figcaption";
    assert.match(await page.innerText(caption), /shortest failure/);
  }));

test("a compiler's pane has every line of its file", () =>
  visit("phrasebook/compilers.html", {}, async (page) => {
    const shown = page.locator(".compiled .pane").first().locator(".line");
    const file = linesOf("original/compilers/mixed_logic.adb");
    assert.deepEqual((await shown.allTextContents()).map(words), file.map(words));
  }));

test("a recording that is set as a table keeps every word, in order", () =>
  visit("machines.html", {}, async (page) => {
    const figure = page.locator(".trace", { hasText: "turns-1.txt" });
    const shown = await figure.locator("p, th, td").allTextContents();
    const recorded = linesOf("book/recordings/turns-1.txt");
    assert.equal(words(shown.join(" ")), words(recorded.join(" ")));
    const cells = await figure.locator(".fin td").allTextContents();
    assert.equal(cells.join("|"), "5|1|fin|<<< LEAVES|LIBERE 4 to 2|4|L4  R3|");
  }));
