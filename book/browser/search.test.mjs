import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./book.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
async function openSearch(page) {
  await page.click("#mdbook-search-toggle");
  await page.fill("#mdbook-searchbar", "site");
  await page.waitForSelector("#mdbook-searchresults li");
}

/**
 * The hits for each query, pasted into the open search box.
 * @param {Page} page
 * @param {string[]} queries
 */
function search(page, queries) {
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
  visit("glossary.html", {}, async (page) => {
    const rows = await page.locator("main td:first-child").allTextContents();
    assert.ok(rows.length > 100);
    const cases = [
      ...rows.flatMap((row) => row.split(", ").map((term) => [term, row])),
      ...["QUITTANCE", "when", "else", "do", "臨界段"].map((w) => [w, w]),
      ["requête", "REQUETE"],
      ["Libéré", "LIBERE"],
      ["reçoit", "recoit"],
      ["ÉMETTEUR", "emetteur"],
      ["tâche usager", "TacheUsager"],
      ["tache usager", "TacheUsager"],
      ["sc_accorde", "scAccorde"],
      ["línjiè duàn", "臨界段"],
      ["linjie duan", "臨界段"],
      ["時鐘", "邏輯時鐘"],
      ["guards", "Guard"],
      ["quitt", "QUITTANCE"],
    ];
    await openSearch(page);
    const hits = await search(
      page,
      cases.map(([query]) => query),
    );
    const missed = cases.filter(
      ([, row], i) => !hits[i].slice(0, 3).includes(`Glossary » ${row}`),
    );
    assert.deepEqual(missed, []);
  }));

test("a hit leads from a nested page to its row, clear of the menu bar", () =>
  visit("phrasebook/guards.html", {}, async (page) => {
    await openSearch(page);
    await page.fill("#mdbook-searchbar", "臨界段");
    await page.keyboard.press("Enter");
    await page.waitForURL(/glossary/);
    const row = page.locator("tr:target");
    assert.match(await row.innerText(), /critical section/);
    const top = (await row.boundingBox())?.y ?? 0;
    assert.ok(top >= 50 && top < 700, `at ${top} px`);
  }));

test("the text is found, and nonsense is not", () =>
  visit("index.html", {}, async (page) => {
    await openSearch(page);
    const queries = ["select_biased!", "xyzzy", "<(["];
    const [code, ...nonsense] = await search(page, queries);
    assert.match(code.join(), /Several callers ready/);
    assert.deepEqual(nonsense, [[], []]);
  }));

for (const [path, hidden] of [
  ["algorithm/messages.html", ".trace"],
  ["algorithm/messages.html", "svg"],
  ["phrasebook/guards.html", "details"],
  ["exercises/permission.html", "details"],
  ["challenges/no-tiebreak.html", "details"],
]) {
  test(`the index holds the prose of ${path}, and no ${hidden}`, () =>
    visit(path, {}, async (page) => {
      await openSearch(page);
      /** @param {string} text */
      const squeeze = (text) => text.replace(/\s/g, "");
      const index = squeeze(
        await page.evaluate("search.index.map((entry) => entry.body).join()"),
      );
      /** @param {string} selector */
      const indexed = async (selector) => {
        const texts = await page.locator(selector).allTextContents();
        return texts.some((text) => index.includes(squeeze(text).slice(-80)));
      };
      assert.ok(await indexed("main > p"));
      assert.ok((await page.locator(`main ${hidden}`).count()) > 0);
      assert.ok(!(await indexed(`main ${hidden}`)));
    }));
}
