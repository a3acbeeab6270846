import assert from "node:assert/strict";
import { test } from "node:test";

import { go, visit } from "./book.mjs";

const HIT = "#mdbook-searchresults li > a";

/**
 * The hits for each query, pasted into the open search box.
 * @param {import("playwright-core").Page} page
 * @param {string[]} queries
 */
async function search(page, queries) {
  await page.waitForSelector(HIT);
  return page.$eval(
    "input#mdbook-searchbar",
    (box, queries) => {
      // Browsers limit how often a page may change its address.
      history.replaceState = () => {};
      return queries.map((query) => {
        Object.assign(box, { value: query }).dispatchEvent(new Event("input"));
        const hits = document.querySelectorAll("#mdbook-searchresults li > a");
        return [...hits].map((hit) => hit.textContent);
      });
    },
    queries,
  );
}

test("each glossary term finds its own row in the first three hits", () =>
  visit("glossary.html?search=site", {}, async (page) => {
    const rows = await page.locator("main td:first-child").allTextContents();
    assert.ok(rows.length > 100);
    const cases = [
      ...rows.flatMap((row) => row.split(", ").map((term) => [term, row])),
      ...["QUITTANCE", "when", "else", "do", "臨界段"].map((w) => [w, w]),
      ["tâche usager", "TacheUsager"],
      ["sc_accorde", "scAccorde"],
      ["linjie duan", "臨界段"],
      ["時鐘", "邏輯時鐘"],
      ["guards", "Guard"],
      ["quitt", "QUITTANCE"],
    ];
    const hits = await search(page, cases.map(([query]) => query));
    const missed = cases.filter(
      ([, row], i) => !hits[i].slice(0, 3).includes(`Glossary » ${row}`),
    );
    assert.deepEqual(missed, []);
  }));

test("a hit leads to its row, and Back to the hits", () =>
  visit("phrasebook/guards.html?search=site", {}, async (page) => {
    await page.waitForSelector(HIT);
    await page.fill("#mdbook-searchbar", "臨界段");
    await page.keyboard.press("Enter");
    await page.waitForURL(/glossary/);
    assert.match(await page.innerText("tr:target"), /critical section/);
    await page.goBack();
    assert.match(await page.innerText(HIT), /臨界段/);
  }));

test("search works when its index comes before the page's last scripts", () =>
  visit("index.html", {}, async (page) => {
    await page.route("**/clipboard.min.js", async (route) => {
      await page.waitForSelector(HIT);
      await route.continue();
    });
    await go(page, "port.html?search=guard");
    assert.match(await page.innerText(HIT), /Guard/);
  }));

test("a word is found before a longer one, and nonsense is not found", () =>
  visit("index.html?search=site", {}, async (page) => {
    const queries = ["select_biased!", "'Count", "count", "xyzzy", "<(["];
    const [code, attribute, word, ...nonsense] = await search(page, queries);
    assert.match(code.join(), /Several callers ready/);
    assert.match(attribute.join(), /The queue of callers/);
    assert.doesNotMatch([...attribute, ...word.slice(0, 9)].join(), /Counterex/);
    assert.deepEqual(nonsense, [[], []]);
  }));

test("what a phone types finds the same as what a keyboard types", () =>
  visit("index.html?search=site", {}, async (page) => {
    for (const spellings of [
      [..."'‘’ʼ′´＇"].map((tick) => `E${tick}Count`),
      [..."'‘’"].map((tick) => `${tick}Count`),
      ["Lamport's clock", "Lamport’s\u00a0clock. ", "Lamportʼs clock…"],
      ["select", "“Select”", "‘select’", "«\u202fselect\u202f»", "sel\u00adect\u200b"],
      ["Ricart-Agrawala", "Ricart–Agrawala", "Ricart—Agrawala"],
    ]) {
      const [wanted, ...others] = await search(page, spellings);
      assert.ok(wanted.length > 0, spellings[0]);
      for (const [i, hits] of others.entries()) assert.deepEqual(hits, wanted, spellings[i + 1]);
    }
  }));

test("the index holds the prose, and no trace, diagram or fold", () =>
  visit("algorithm/clocks.html?search=site", {}, async (page) => {
    await page.waitForSelector(HIT);
    const squeeze = (text = "") => text.replace(/\s/g, "");
    const index = squeeze(
      await page.evaluate("search.index.map((entry) => entry.body).join()"),
    );
    for (const part of ["> p", ".trace", "svg", "details"]) {
      const texts = await page.locator(`main ${part}`).allTextContents();
      assert.ok(texts.length > 0, part);
      const found = texts.some((it) => index.includes(squeeze(it).slice(-80)));
      assert.equal(found, part === "> p", part);
    }
  }));
