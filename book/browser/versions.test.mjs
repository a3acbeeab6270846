// The flip between the two Rust versions of a whole program.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, tooWide, visit } from "./book.mjs";

/** @typedef {import("playwright-core").Page} Page */

const BUFFER = "programs/buffer.html";
const PLAIN = "examples/programs/program_buffer.rs";
const MODULE = "examples/programs/program_buffer_rendezvous.rs";

/**
 * The different captions that a reader sees on the Rust panes.
 * @param {Page} page
 */
async function captions(page) {
  const shown = page.locator(".versions figcaption:visible");
  return [...new Set(await shown.allInnerTexts())];
}

/**
 * @param {Page} page
 * @param {string} name
 */
const buttons = (page, name) => page.getByRole("button", { name, exact: true });

test("one click flips every piece, and its own piece keeps still", () =>
  visit("programs/readers-writers.html", {}, async (page) => {
    const rust = "Rust examples/programs/program_readers_writers";
    assert.deepEqual(await captions(page), [`${rust}.rs`]);
    const button = buttons(page, "module").nth(3);
    await button.scrollIntoViewIfNeeded();
    const before = await button.boundingBox();
    await button.click();
    const after = await button.boundingBox();
    assert.deepEqual(await captions(page), [`${rust}_rendezvous.rs`]);
    assert.ok(before && after && Math.abs(after.y - before.y) < 2);
    const pressed = page.locator(".flip [aria-pressed=true]");
    assert.deepEqual([...new Set(await pressed.allInnerTexts())], ["module"]);
  }));

test("the keyboard flips there and back", () =>
  visit(BUFFER, {}, async (page) => {
    await buttons(page, "plain").first().focus();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.deepEqual(await captions(page), [`Rust ${MODULE}`]);
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Space");
    assert.deepEqual(await captions(page), [`Rust ${PLAIN}`]);
  }));

for (const [where, javaScriptEnabled] of Object.entries({
  "in print": true,
  "without JavaScript": false,
})) {
  test(`${where} both versions are shown, labelled`, () =>
    visit(BUFFER, { javaScriptEnabled }, async (page) => {
      if (javaScriptEnabled) await page.emulateMedia({ media: "print" });
      assert.deepEqual(await captions(page), [
        `Rust, plain ${PLAIN}`,
        `Rust, module ${MODULE}`,
      ]);
      assert.equal(await page.locator(".flip:visible").count(), 0);
    }));
}

test("the module's versions fit a phone", async () => {
  const viewport = { width: 390, height: 768 };
  for (const path of PAGES.filter((path) => path.startsWith("programs/"))) {
    await visit(path, { viewport }, async (page) => {
      const flip = buttons(page, "module").first();
      if (await flip.count()) await flip.click();
      assert.deepEqual(await tooWide(page), [], path);
    });
  }
});
