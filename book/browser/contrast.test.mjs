import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, go, visit } from "./book.mjs";
import { faintText } from "./contrast.mjs";
import { play } from "./player.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
async function faintInAnyTheme(page) {
  const found = [];
  for (const theme of ["light", "rust", "coal", "navy", "ayu"]) {
    await page.dispatchEvent(`#mdbook-theme-${theme}`, "click");
    // The theme's colours for code are a style sheet that is loaded on demand.
    await page.waitForFunction(() =>
      [...document.querySelectorAll("link")].every(
        (link) => link.rel !== "stylesheet" || link.disabled || link.sheet,
      ),
    );
    found.push(...(await page.evaluate(faintText)).map((it) => `${theme}: ${it}`));
  }
  return found;
}

test("no page has faint text, in any theme", () =>
  visit("index.html", {}, async (page, errors) => {
    for (const path of PAGES) {
      await go(page, path);
      errors.push(...(await faintInAnyTheme(page)).map((it) => `${path}, ${it}`));
    }
  }));

test("nor have lines that are lit, a win, or the hits of a search", () =>
  visit("challenges/ack-overwrites.html", {}, async (page) => {
    await play(page, ["demande 1", "demande 2", "recoit 2 from 1", "recoit 1 from 2"]);
    await play(page, ["attente 1", "recoit 2 from 1"]);
    assert.deepEqual(await faintInAnyTheme(page), []);
    await play(page, ["attente 2"]);
    assert.deepEqual(await faintInAnyTheme(page), []);

    await go(page, "port.html?search=guard&highlight=loop");
    await page.waitForSelector("#mdbook-searchresults li");
    assert.ok(await page.locator("p mark").count());
    await page.$$eval(".line", (lines) => {
      for (const line of lines) line.classList.add("twin");
    });
    assert.deepEqual(await faintInAnyTheme(page), []);
  }));

test("the measure counts opacity, and every background behind the text", () =>
  visit("toc.html", {}, async (page) => {
    await page.setContent(`<p style="color: #767676">enough</p>
      <p style="color: #777">grey</p>
      <div style="opacity: 0.5"><svg><text y="20">drawn</text></svg></div>
      <div style="background: #000"><b style="background: #fff3">tinted</b></div>`);
    assert.deepEqual(await page.evaluate(faintText), [
      "p has 4.48: grey",
      "text has 3.98: drawn",
      "b has 1.66: tinted",
    ]);
  }));
