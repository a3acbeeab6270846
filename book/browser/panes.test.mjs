import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { PAGES, PHONE, go, visit } from "./book.mjs";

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
    const statements = alone.map((it) => it.trim()).filter((it) => !PUNCTUATION.test(it));
    // Under its own heading. Its twin is in the select loop.
    assert.deepEqual(statements, ["accept attente;"]);
  }));

test("a guard's twin is the guard, and not what it guards", () =>
  visit("port.html", {}, async (page) => {
    const pair = page.locator(".pair", { hasText: "fn fin(" });
    await pair.locator(".line", { hasText: "when scAccorde" }).hover();
    assert.deepEqual(await lit(page), ["when scAccorde =>", "self.sc_accorde"]);
  }));

test("outside the exercises, every translation has twins", () =>
  visit("index.html", {}, async (page, errors) => {
    const chapters = /^(port|five-ways|phrasebook|programs|build|algorithm)/;
    for (const path of PAGES.filter((path) => chapters.test(path))) {
      await go(page, path);
      const pairs = ":not(.compiled) > .pair:has(.language-ada):has(.language-rust)";
      const bare = page.locator(`${pairs}:not(:has(.line[tabindex])) figcaption`);
      errors.push(...(await bare.allTextContents()));
    }
  }));

test("a twin that is off a phone's screen is copied to its edge", () =>
  visit("phrasebook/guards.html", { ...PHONE, hasTouch: true }, async (page) => {
    const line = lineWith(page, "Stock := Stock - 1");
    const peek = page.locator(".peek");
    for (const block of /** @type {const} */ (["center", "end"])) {
      await line.evaluate((it, block) => {
        it.scrollIntoView({ block });
        scrollBy(0, 5);
      }, block);
      await line.tap();
      assert.equal(await peek.textContent(), "In the Ruststock -= 1;\n");
      const [a, b] = [await line.boundingBox(), await peek.boundingBox()];
      assert.ok(a && b && (a.y + a.height <= b.y || b.y + b.height <= a.y), block);
    }
    await page.tap("main h1");
    assert.equal(await peek.count(), 0);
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
