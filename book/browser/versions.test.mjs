// The flip between the two Rust versions of a whole program.

import assert from "node:assert/strict";
import { test } from "node:test";

import { go, visit } from "./book.mjs";

/**
 * The versions that a reader sees, told from the panes' captions.
 * @param {import("playwright-core").Page} page
 */
async function shown(page) {
  const captions = await page.locator(".versions figcaption:visible").allInnerTexts();
  const version = (caption = "") => (/_rendezvous/.test(caption) ? "module" : "plain");
  return [...new Set(captions.map(version))].join();
}

test("one flip holds for every piece and page, and its piece keeps still", () =>
  visit("programs/readers-writers.html", {}, async (page) => {
    assert.equal(await shown(page), "plain");
    const button = page.locator(".flip :text('module')").last();
    await button.scrollIntoViewIfNeeded();
    const before = await button.boundingBox();
    await button.press("Enter");
    const after = await button.boundingBox();
    assert.ok(before && after && Math.abs(after.y - before.y) < 2);
    assert.equal(await shown(page), "module");
    await go(page, "programs/buffer.html");
    assert.equal(await shown(page), "module");
    // So it is in Firefox, where each file has a storage of its own.
    await page.evaluate("localStorage.clear()");
    await page.click(".nav-wrapper [rel~=next]");
    await page.waitForURL(/readers-writers.html$/);
    assert.equal(await shown(page), "module");
    await page.emulateMedia({ media: "print" });
    assert.equal(await shown(page), "plain,module");
  }));

test("a search hit shows the version that holds it", () =>
  visit("programs/buffer.html?highlight=start_buffer", {}, async (page) => {
    assert.equal(await shown(page), "module");
    assert.ok(await page.isVisible(".versions mark"));
    await go(page, "programs/buffer.html?highlight=buffer");
    assert.equal(await shown(page), "plain");
  }));

test("without JavaScript both versions are shown, and a diagram for the stepper", () =>
  visit("programs/buffer.html", { javaScriptEnabled: false }, async (page) => {
    assert.equal(await shown(page), "plain,module");
    await go(page, "stepper.html");
    assert.ok(await page.isVisible(".stand-in svg"));
  }));
