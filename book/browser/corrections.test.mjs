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
    const astray = await page.$$eval(".erratum", (cards) =>
      cards.flatMap((card) => {
        const links = [...card.querySelectorAll("strong a")];
        const leadsBack = links.every((link) => {
          const mark = document.querySelector(link.getAttribute("href") ?? "");
          const line = mark?.closest(".line")?.getAttribute("data-listing");
          const isMissing = mark?.getAttribute("data-note") === "missing";
          return (
            mark?.getAttribute("href") === `#${card.id}` &&
            (isMissing || line === link.textContent)
          );
        });
        return links.length > 0 && leadsBack ? [] : card.id;
      }),
    );
    assert.deepEqual(astray, []);
  }));

test("the diagram under the checker's table is the checker's run", () =>
  visit("corrections.html", {}, async (page) => {
    const said = await page.locator(".transcript .verdict").first().innerText();
    const title = said.split("\n")[0].replace("# ", "");
    assert.match(title, /shortest failure/);
    const caption = page.locator(".transcript + .space-time figcaption");
    assert.ok((await caption.innerText()).includes(title));
  }));

test("the compilers' panes have every line of their files", () =>
  visit("phrasebook/compilers.html", {}, async (page) => {
    const panes = await page.locator(".compiled .pair .pane").all();
    assert.ok(panes.length > 0);
    for (const pane of panes) {
      const [, path] = (await pane.locator("figcaption").innerText()).split(" ");
      const shown = await pane.locator(".line").allTextContents();
      assert.deepEqual(shown.map(words), linesOf(path).map(words));
    }
  }));

test("a recording that is set as a table keeps every word, in order", () =>
  visit("machines.html", {}, async (page) => {
    const figure = page.locator(".transcript", { hasText: "turns-1.txt" });
    const shown = await figure.locator("p, th, td").allTextContents();
    const recorded = linesOf("book/recordings/turns-1.txt");
    assert.equal(words(shown.join(" ")), words(recorded.join(" ")));
    const cells = await figure.locator(".fin td").allTextContents();
    assert.equal(cells.join("|"), "5|1|fin|<<< LEAVES|LIBERE 4 to 2|4|L4  R3|");
  }));
