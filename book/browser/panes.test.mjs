import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { visit } from "./book.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
const lit = async (page) =>
  (await page.locator(".twin").allTextContents()).map((line) => line.trim());

/** @type {(page: Page, text: string) => import("playwright-core").Locator} */
const lineWith = (page, text) => page.locator(".line", { hasText: text }).first();

const GUARD = "when file (me).msgType /= REQUETE =>";
const DEMANDE = [
  "accept demande;",
  "recv(when(site.may_ask(), demande)) -> call => {",
];

test("a tap or the pointer on a line of either pane lights its twin", () =>
  visit("port.html", { hasTouch: true }, async (page) => {
    await lineWith(page, DEMANDE[0]).tap();
    assert.deepEqual(await lit(page), DEMANDE);
    await lineWith(page, DEMANDE[1]).hover();
    assert.deepEqual(await lit(page), [GUARD, ...DEMANDE]);
    await page.hover("main h1");
    assert.deepEqual(await lit(page), []);
  }));

test("a whole program has twins in both versions", () =>
  visit("programs/buffer.html", {}, async (page) => {
    await lineWith(page, "when Held > 0").hover();
    assert.deepEqual(await lit(page), [
      "when Held > 0 =>",
      "recv(when(held > 0, &takes)) -> call => {",
      "or when held > 0 => accept(me.take) do |()| {",
    ]);
  }));

test("a pane is one Tab stop, and the arrows move through its lines", () =>
  visit("introduction.html", {}, async (page) => {
    const stops = page.locator(".line[tabindex='0']");
    await stops.first().focus();
    assert.deepEqual(await lit(page), ["loop", "loop {"]);
    for (const key of ["Down", "Down", "Down", "Down", "Up"]) {
      await page.keyboard.press(`Arrow${key}`);
    }
    assert.deepEqual(await lit(page), DEMANDE);
    assert.equal(await stops.count(), 2);
  }));

/** These only open or close a construct, which a brace does in Rust. */
const PUNCTUATION = /^(begin|loop|select|or|end\b.*;|\}\??;?)$/;

test("every numbered statement of the port has its twin", () =>
  visit("port.html", {}, async (page) => {
    const numbered = page.locator(".pair:has(.numbered + .numbered) [data-listing]");
    assert.ok((await numbered.count()) > 50);
    const alone = await numbered.and(page.locator(":not([tabindex])")).allInnerTexts();
    assert.deepEqual(alone.filter((text) => !PUNCTUATION.test(text.trim())), []);
  }));

test("a trap's Rust never stands beside the Ada, and is called wrong", () => {
  const folder = new URL("../src/phrasebook/", import.meta.url);
  const pages = readdirSync(folder).map((name) => readFileSync(new URL(name, folder)));
  const traps = [...pages.join().matchAll(/((?:.+\n)+)\n\{\{#(\w+)[^}]*\.rs:trap\b/g)];
  assert.ok(traps.length > 10);
  for (const [text, before, directive] of traps) {
    assert.ok(directive === "show" && /\bwrong\b/.test(before), text);
  }
});

test("the copy button copies the code exactly, blank lines and all", () =>
  visit("port.html", { permissions: ["clipboard-read"] }, async (page) => {
    const source = new URL("../../src/port/lock.rs", import.meta.url);
    const [, code] = readFileSync(source, "utf8")
      .replaceAll("\r\n", "\n")
      .split(/\/\/ ANCHOR(?:_END)?: lock\n/);
    const pane = page.locator(".pane", { hasText: "src/port/lock.rs" });
    await pane.locator("pre").hover();
    await pane.locator(".clip-button").click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied.replaceAll("\r\n", "\n"), code);
  }));
