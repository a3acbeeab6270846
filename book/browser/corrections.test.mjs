import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { tooWide, visit } from "./book.mjs";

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

test("a card shows faulty, message and mended, in that order", () =>
  visit("corrections.html", {}, async (page) => {
    const stages = await page.locator("#case-name .stage").allInnerTexts();
    assert.match(
      stages.map(words).join("\n"),
      /^Faulty case msyType.*\nMessage .*undefined.*\nMended .*case msgType.*match msg_type/,
    );
    const typos = await page.locator(".typos .erratum").count();
    assert.equal(await page.locator(".typos .faulty:has(mark)").count(), typos);
    assert.equal(await page.locator("#procedure-name .pair").count(), 0);
  }));

test("the diagram under the checker's table is the checker's run", () =>
  visit("corrections.html", {}, async (page) => {
    const said = await page.locator(".transcript .verdict").first().innerText();
    const title = said.split("\n")[0].replace("# ", "");
    assert.match(title, /shortest failure/);
    const caption = page.locator(".transcript + .space-time figcaption");
    assert.ok((await caption.innerText()).includes(title));
  }));

test("the compilers' panes count the lines of their files", () =>
  visit("phrasebook/compilers.html", {}, async (page) => {
    const panes = await page.locator(".compiled .pair .pane").all();
    assert.equal(panes.length, 10);
    for (const pane of panes) {
      const [, path] = words(await pane.locator("figcaption").innerText()).split(" ");
      const rows = pane.locator(".line");
      const shown = await rows.allTextContents();
      assert.deepEqual(shown.map(words), linesOf(path).map(words));
      const margin = await rows
        .first()
        .evaluate((row) => getComputedStyle(row, "::before").content);
      assert.equal(margin, "counter(line)");
    }
  }));

const PHONE = { viewport: { width: 390, height: 768 } };

for (const path of ["corrections.html", "machines.html", "own-site.html"]) {
  test(`each trace in the output on ${path} is a table that fits a phone`, () =>
    visit(path, PHONE, async (page) => {
      const asText = page.locator("pre", { hasText: /step +site +entry/ });
      assert.equal(await asText.count(), 0);
      assert.ok((await page.locator(".transcript tr.demande").count()) > 0);
      assert.deepEqual(await tooWide(page), []);
    }));
}

test("a recording that is set as a table keeps every word, in order", () =>
  visit("machines.html", {}, async (page) => {
    const figure = page.locator(".transcript", { hasText: "turns-1.txt" });
    const shown = await figure.locator("p, th, td").allTextContents();
    const recorded = linesOf("book/recordings/turns-1.txt");
    assert.equal(words(shown.join(" ")), words(recorded.join(" ")));
    const cells = await figure.locator(".fin td").allTextContents();
    assert.equal(cells.join("|"), "5|1|fin|<<< LEAVES|LIBERE 4 to 2|4|L4  R3|");
  }));
