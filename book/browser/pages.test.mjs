import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, misplacedLabels, tooWide, unfold, visit } from "./book.mjs";

/**
 * The languages whose panes hold a keyword that is not highlighted as one.
 * @param {import("playwright-core").Page} page
 */
function unhighlighted(page) {
  return page.$$eval("code.language-ada, code.language-rust", (panes) =>
    panes
      .filter((code) => /^\s*(begin|accept|fn|let)\b/m.test(code.textContent))
      .filter((code) => !code.querySelector(".hljs-keyword"))
      .map((code) => code.textContent.slice(0, 60)),
  );
}

for (const path of PAGES) {
  test(`${path} has no error and fits a laptop and a phone`, () =>
    visit(path, {}, async (page) => {
      await unfold(page);
      assert.deepEqual(await unhighlighted(page), []);
      for (const width of [1366, 390]) {
        await page.setViewportSize({ width, height: 768 });
        // A phone starts with the table of contents closed.
        if (width === 390 && path !== "toc.html") {
          await page.reload();
          await unfold(page);
        }
        assert.deepEqual(await tooWide(page), [], `at ${width} px`);
        assert.deepEqual(await misplacedLabels(page), [], `at ${width} px`);
      }
    }));
}

test("both languages are highlighted, in colour", () =>
  visit("port.html", {}, async (page) => {
    for (const [language, word] of [
      ["ada", "accept"],
      ["rust", "fn"],
    ]) {
      const keywords = page.locator(`.language-${language} .hljs-keyword`);
      const colours = await keywords
        .getByText(word, { exact: true })
        .first()
        .evaluate((keyword) =>
          [keyword, keyword.closest("code") ?? keyword].map(
            (element) => getComputedStyle(element).color,
          ),
        );
      assert.notEqual(colours[0], colours[1], language);
    }
  }));

test("the layout checks notice a wide pane and a misplaced label", () =>
  visit("stepper.html", { javaScriptEnabled: false }, async (page) => {
    await unfold(page);
    await page.$eval("details pre code", (code) => {
      code.style.whiteSpace = "pre";
      code.textContent = "wide ".repeat(100);
    });
    await page.$eval(".stand-in text", (text) =>
      text.after(text.cloneNode(true)),
    );
    assert.match((await tooWide(page)).join(), /pre: wide/);
    assert.deepEqual(await misplacedLabels(page), [
      "site 1 asks overlaps site 1 asks",
    ]);
  }));
