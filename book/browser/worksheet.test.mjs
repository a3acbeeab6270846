// The worksheet stands alone on paper.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./book.mjs";

for (const path of ["worksheet.html", "lecturer/answers.html"]) {
  test(`the print icon of ${path} prints that page alone`, () =>
    visit(path, {}, async (page) => {
      await page.evaluate("window.print = () => (document.title = 'printed')");
      await page.getByLabel("Print this sheet").click();
      assert.equal(await page.title(), "printed");
      assert.ok(page.url().endsWith(path));
    }));
}

test("the printed sheet has the rules, and no way to the answers", () =>
  visit("worksheet.html", {}, async (page) => {
    await page.emulateMedia({ media: "print" });
    const text = await page.locator("main").innerText();
    assert.match(text, /a QUITTANCE never replaces a REQUETE/);
    assert.doesNotMatch(text, /the answers/);
  }));
