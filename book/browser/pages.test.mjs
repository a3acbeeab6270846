import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, PHONE, go, visit } from "./book.mjs";
import { flaws } from "./flaws.mjs";

/** As on a phone. Unlike a click, this is forgotten on the next page. */
const CLOSE_SIDEBAR = `document.getElementById("mdbook-sidebar-toggle-anchor").checked = false;
  for (const slide of document.getAnimations()) slide.finish()`;

/** @param {import("playwright-core").Page} page */
async function inBothVersions(page) {
  const found = await page.evaluate(flaws);
  if (!page.url().includes("/programs/")) return found;
  await page.evaluate("document.querySelector('.flip [aria-pressed=false]')?.click()");
  return [...found, ...(await page.evaluate(flaws))];
}

test("no page has an error, or a flaw on a laptop or a phone", () =>
  visit("index.html", {}, async (page, errors) => {
    for (const path of PAGES) {
      await page.setViewportSize({ width: 1366, height: 768 });
      await go(page, path);
      const found = await inBothVersions(page);
      await page.setViewportSize(PHONE.viewport);
      await page.evaluate(CLOSE_SIDEBAR);
      found.push(...(await inBothVersions(page)));
      errors.push(...found.map((flaw) => `${path}: ${flaw}`));
    }
  }));

test("that check notices each kind of flaw", () =>
  visit("algorithm/messages.html", PHONE, async (page) => {
    await page.$eval(".space-time svg", (diagram) => {
      diagram.innerHTML += `<path class="shaft" d="M0 5H40"/>
        <text x="-9" y="9">a</text><text x="-9" y="9" font-size="7">bbb</text>`;
      diagram.insertAdjacentHTML(
        "afterend",
        `<pre><code class="language-ada" style="white-space: pre">begin
         step site entry ${"wide ".repeat(99)}</code></pre>
         <table style="width: 9px; word-break: break-all"><td><code>word</table>`,
      );
    });
    const kinds = (await page.evaluate(flaws)).map((it) => it.split(":")[0]);
    assert.equal(new Set(kinds).size, 8, kinds.join());
  }));

test("a table that is too wide names each cell's column", () =>
  visit("phrasebook/index.html", { viewport: { width: 200, height: 768 } }, async (page) => {
    const cell = page.locator(".stacked td:last-child").first();
    const name = await page.textContent(".stacked th:last-child");
    const said = await cell.evaluate((td) => getComputedStyle(td, ":before").content);
    assert.equal(said, `"${name}: "`);
    await page.setViewportSize({ width: 1366, height: 768 });
    await page.waitForSelector(".stacked", { state: "detached" });
  }));

/** @param {string} colour Such as `rgb(1, 2, 3)`. The formula is WCAG's. */
function luminance(colour) {
  const [red, green, blue] = (colour.match(/\d+/g) ?? [])
    .map((part) => Number(part) / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

test("in every theme a link has a contrast of 4.5", () =>
  visit("index.html", {}, async (page) => {
    for (const theme of ["light", "rust", "coal", "navy", "ayu"]) {
      await page.dispatchEvent(`#mdbook-theme-${theme}`, "click");
      for (const where of [
        ["main p a", "html"],
        [".chapter .active", ".sidebar"],
      ]) {
        const colours = await page.evaluate((where) => {
          const [link, ground] = where.map((selector) =>
            getComputedStyle(document.querySelectorAll(selector)[0]),
          );
          return [link.color, ground.backgroundColor];
        }, where);
        const [a, b] = colours.map(luminance);
        assert.ok(Math.max(a / b, b / a) >= 4.5, `${theme}: ${colours}`);
      }
    }
  }));
