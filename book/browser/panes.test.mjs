import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { PAGES, htmlOf, visit } from "./book.mjs";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Every pane of code in the book, read without the cost of opening each page.
 * @param {Page} page
 */
function everyPane(page) {
  const pages = PAGES.map((path) => ({ path, html: htmlOf(path) }));
  return page.evaluate((pages) => {
    /** @param {Element} pane */
    const linesOf = (pane) =>
      [...pane.querySelectorAll(".line")].map((line) => ({
        text: line.textContent.trim(),
        margin: line.getAttribute("data-listing"),
        numbers: line.getAttribute("data-twins")?.split(" ") ?? [],
      }));
    return pages.flatMap(({ path, html }) => {
      const parsed = new DOMParser().parseFromString(html, "text/html");
      const panes = ".pane:has(.language-ada, .language-rust)";
      return [...parsed.querySelectorAll(panes)].map((pane) => ({
        path,
        lines: linesOf(pane),
        before: pane.previousElementSibling?.textContent ?? "",
        beside: [...(pane.closest(".pair")?.querySelectorAll(panes) ?? [])]
          .filter((other) => other !== pane)
          .flatMap(linesOf),
      }));
    });
  }, pages);
}

/** @param {Page} page */
async function lit(page) {
  const lines = await page.locator(".twin").allTextContents();
  return lines.map((line) => line.trim());
}

/**
 * @param {Page} page
 * @param {string} text
 */
function lineWith(page, text) {
  return page.locator(".line", { hasText: text }).first();
}

const GUARD = "when file (me).msgType /= REQUETE =>";
const DEMANDE = [
  "accept demande;",
  "recv(when(site.may_ask(), demande)) -> call => {",
];

test("pointing at a line of either pane lights its twin", () =>
  visit("port.html", {}, async (page) => {
    await lineWith(page, DEMANDE[0]).hover();
    assert.deepEqual(await lit(page), DEMANDE);
    await lineWith(page, DEMANDE[1]).hover();
    assert.deepEqual(await lit(page), [GUARD, ...DEMANDE]);
    await lineWith(page, "if file (emetteur)").hover();
    assert.deepEqual(await lit(page), [
      "if file (emetteur).msgType /= REQUETE",
      "if self.file[emetteur].msg_type != Requete {",
    ]);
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

test("a tap lights the twin, and it stays lit", () =>
  visit("introduction.html", { hasTouch: true }, async (page) => {
    await lineWith(page, DEMANDE[0]).tap();
    assert.deepEqual(await lit(page), DEMANDE);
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

test("every numbered statement of a pair has its twin", () =>
  visit("introduction.html", {}, async (page) => {
    // A correction sets a faulty line beside the mended one, not its port.
    const panes = (await everyPane(page)).filter(
      ({ path, beside }) => beside.length > 0 && path !== "corrections.html",
    );
    const numbered = panes.flatMap(({ path, lines, beside }) =>
      lines.flatMap(({ text, margin }) =>
        margin ? [{ path, text, margin, beside }] : [],
      ),
    );
    assert.ok(numbered.length > 200);
    const alone = numbered
      .filter(({ text }) => !PUNCTUATION.test(text))
      .filter(({ margin, beside }) =>
        beside.every(({ numbers }) => !numbers.includes(margin)),
      )
      .map(({ path, margin, text }) => `${path}: ${margin} ${text}`);
    assert.deepEqual(alone, []);
  }));

/** The code of each `trap` in the examples, without its white space. */
function traps() {
  const examples = new URL("../../examples/phrasebook/", import.meta.url);
  return readdirSync(examples)
    .filter((name) => name.startsWith("pair_"))
    .map((name) => readFileSync(new URL(name, examples), "utf8"))
    .flatMap((source) => source.split("// ANCHOR: trap").slice(1))
    .map((trap) => trap.split("// ANCHOR_END: trap")[0].replace(/\s/g, ""));
}

test("wrong Rust never stands beside the Ada, and is called wrong", () =>
  visit("introduction.html", {}, async (page) => {
    const sources = traps();
    const wrong = (await everyPane(page)).filter(({ lines }) => {
      const code = lines.map(({ text }) => text.replace(/\s/g, "")).join("");
      return /"naive:/.test(code) || sources.some((t) => code.includes(t));
    });
    assert.ok(sources.length > 10 && wrong.length >= sources.length);
    const unmarked = wrong.filter(
      ({ beside, before }) => beside.length > 0 || !/\bwrong\b/.test(before),
    );
    assert.deepEqual(
      unmarked.map(({ path }) => path),
      [],
    );
  }));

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
