import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, PHONE, go, visit } from "./book.mjs";
import { flaws } from "./flaws.mjs";

/** As on a phone. Unlike a click, this is forgotten on the next page. */
const CLOSE_SIDEBAR = `document.getElementById("mdbook-sidebar-toggle-anchor").checked = false;
  for (const slide of document.getAnimations()) slide.finish()`;

test("no page has an error, or a flaw on a laptop or a phone", () =>
  visit("index.html", {}, async (page, errors) => {
    for (const path of PAGES) {
      await page.setViewportSize({ width: 1366, height: 768 });
      await go(page, path);
      const found = await page.evaluate(flaws);
      await page.setViewportSize(PHONE.viewport);
      await page.evaluate(CLOSE_SIDEBAR);
      found.push(...(await page.evaluate(flaws)));
      errors.push(...found.map((flaw) => `${path}: ${flaw}`));
    }
  }));

test("that check notices each kind of flaw", () =>
  visit("algorithm/messages.html", PHONE, async (page) => {
    const flawed = `<pre><code class="language-ada" style="white-space: pre">begin
      step site entry ${"wide ".repeat(99)}</code></pre>
      <table style="width: 9px; word-break: break-all"><td><code>word</table>
      <figure class="timeline"><svg width="9"><text font-size="10">words</svg></figure>`;
    await page.$eval("main", (main, html) => (main.innerHTML = html), flawed);
    const kinds = (await page.evaluate(flaws)).map((it) => it.split(":")[0]);
    assert.equal(new Set(kinds).size, 6, kinds.join());
  }));

test("Tab and Enter skip to the text, and leave the address alone", () =>
  visit("exercises/lift.html", {}, async (page) => {
    for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.locator("main :focus").count(), 1);
    assert.match(page.url(), /lift.html$/);
  }));
