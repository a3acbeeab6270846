import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./book.mjs";

for (const [path, open] of Object.entries({
  "index.html": ["The port"],
  "exercises/lift.html": ["The port", "Practice"],
})) {
  test(`on ${path} only its own part and the port are unfolded`, () =>
    visit(path, {}, async (page) => {
      const titles = page.locator(".chapter details[open] > summary");
      assert.deepEqual(await titles.allTextContents(), open);
      assert.ok(await page.isVisible(".chapter .active"));
    }));

  test(`on ${path} Tab and Enter skip to the text`, () =>
    visit(path, {}, async (page) => {
      const address = page.url();
      await page.keyboard.press("Tab");
      assert.equal(await page.locator(".skip-link:focus").count(), 1);
      await page.keyboard.press("Enter");
      await page.keyboard.press("Tab");
      assert.equal(await page.locator("main :focus").count(), 1);
      assert.equal(page.url(), address);
    }));
}

test("each line of the sidebar is a link or unfolds by keyboard", () =>
  visit("index.html", {}, async (page) => {
    const dead = page.locator(".chapter-link-wrapper:not(:has(a[href]))");
    assert.deepEqual(await dead.allTextContents(), []);
    const glossary = ".chapter a[href='glossary.html']";
    assert.ok(!(await page.isVisible(glossary)));
    await page.press(".chapter summary:text-is('Reference')", "Enter");
    await page.click(glossary);
    await page.waitForURL(/glossary/);
  }));
