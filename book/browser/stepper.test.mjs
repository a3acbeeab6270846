import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, go, urlOf, visit } from "./book.mjs";
import { flaws } from "./flaws.mjs";
import { choose, open, paste, play, read } from "./player.mjs";

/** @typedef {import("playwright-core").Page} Page */

const TIE = ["demande 1", "demande 2", "recoit 2 from 1", "recoit 1 from 2"];

/**
 * The text of the visible lines that match, in Ada and in Rust.
 * @param {Page} page
 * @param {string} selector
 */
function lines(page, selector) {
  return Promise.all(
    ["ada", "rust"].map(async (language) => {
      const found = page.locator(`.language-${language} ${selector}:visible`);
      return (await found.allTextContents()).join("");
    }),
  );
}

test("a guard is shown apart from its caller and from the user", () =>
  visit("stepper.html", {}, async (page) => {
    /** @param {string} entry */
    const row = (entry) =>
      page
        .locator(`[data-site="1"] [data-entry="${entry}"] > :not(button)`)
        .allTextContents();
    await play(page, ["demande 1"]);
    assert.match((await row("demande")).join(), /^closed.*REQUETE.*second user$/);
    assert.match((await row("attente")).join(), /^closed.*site 2.*the user$/);
    await play(page, TIE.slice(1));
    assert.match((await row("fin")).join(), /^open.*no caller$/);
    await play(page, ["attente 1"]);
    assert.match((await row("attente")).join(), /^open.*no caller$/);
    assert.match((await row("fin")).join(), /^open.*the user$/);
  }));

test("only the arm that ran is lit, and Permission only if it was called", () =>
  visit("stepper.html", {}, async (page) => {
    await play(page, ["demande 1", "recoit 2 from 1"]);
    for (const lit of await lines(page, ".ran")) {
      assert.match(lit, /REQUETE =>|Requete =>/);
      assert.doesNotMatch(lit, /(LIBERE|QUITTANCE) =>|accord :?= accord/i);
    }
    await play(page, ["recoit 1 from 2"]);
    for (const lit of await lines(page, ".ran")) {
      assert.match(lit, /QUITTANCE =>.*accord :?= accord/is);
      assert.doesNotMatch(lit, /REQUETE =>/i);
    }
    await play(page, ["attente 1"]);
    const [ada, rust] = await lines(page, ".ran");
    assert.match(ada, /^when scAccorde =>\s*accept attente;\s*$/);
    assert.match(rust, /self\.sc_accorde/);
    await play(page, ["fin 1"]);
    for (const lit of await lines(page, ".ran"))
      assert.match(lit, /sent.*LIBERE/i);
  }));

test("line 67 is lit only when a QUITTANCE is written to the slot", () =>
  visit("stepper.html", {}, async (page) => {
    const written = async () =>
      (await lines(page, ".ran")).map((lit) =>
        /file \(emetteur\) :=|file\[emetteur\] = /.test(lit),
      );
    const receipt = [...TIE, "recoit 2 from 1"];
    await play(page, receipt);
    assert.deepEqual(await written(), [false, false]);

    await choose(page, "2-ack-overwrites");
    await play(page, receipt);
    assert.deepEqual(await written(), [true, true]);
    for (const struck of await lines(page, ".faulty:not(.ran)")) {
      assert.match(struck, /^\s*if .*emetteur.*REQUETE.*\s*$/i);
    }
    assert.match(await page.innerText("[data-note]:visible"), /line 66/);
  }));

test("Undo takes back a step, a reset, a choice on the menu and a paste", () =>
  visit("stepper.html", {}, async (page) => {
    const start = await read(page);
    await play(page, TIE);
    const before = await read(page);
    for (const act of [
      () => play(page, ["attente 1"]),
      () => page.click(".reset"),
      () => page.press(".stepper select", "ArrowDown"),
      () => paste(page, "sites 2\nfault no-tiebreak"),
    ]) {
      await act();
      await page.waitForSelector(".board:not([inert])");
      assert.notEqual((await read(page)).scenario, before.scenario);
      await page.click(".undo");
      assert.deepEqual(await read(page), before);
      assert.equal(await page.inputValue(".stepper select"), "2-correct");
    }
    await page.click(".reset");
    assert.deepEqual((await read(page)).sites, start.sites);
  }));

test("U works before any click, but not in a box for text", () =>
  visit("stepper.html?run=sites+2,demande+1,demande+2", {}, async (page) => {
    await page.keyboard.press("u");
    await page.press("textarea", "u");
    await page.click("#mdbook-search-toggle");
    await page.press("#mdbook-searchbar", "u");
    assert.equal((await read(page)).scenario, "sites 2\ndemande 1\n");
  }));

test("the keyboard alone plays, and the arrows do not turn the page", () =>
  visit("stepper.html", {}, async (page) => {
    /** @param {string} keys */
    const press = async (keys) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
      return page.getAttribute(":focus", "data-step");
    };
    await page.focus(".reset");
    assert.equal(await press("Tab"), "demande 1");
    assert.equal(await press("ArrowRight"), "demande 2");
    assert.equal(await press("ArrowRight"), "demande 1");
    assert.equal(await press("Enter"), "demande 2");
    assert.equal(await press("ArrowLeft"), "recoit 2 from 1");
    assert.equal(await press("Space"), "demande 2");
    assert.equal(await press("u"), "recoit 2 from 1");
    assert.equal((await read(page)).scenario, "sites 2\ndemande 1\n");
    assert.equal(await press("r"), "demande 1");
    assert.equal((await read(page)).scenario, "sites 2\n");
    assert.equal(page.url(), urlOf("stepper.html"));
  }));

test("a slow table shows no other run, and a missing one loses none", () =>
  visit("stepper.html", {}, async (page) => {
    /** @type {(route: import("playwright-core").Route) => void} */
    let hold = () => {};
    const held = new Promise((resolve) => (hold = resolve));
    await page.route("**/3-correct.js", hold);
    // Over file://, a route holds only for pages that load after it is set.
    await open(page, "sites 2,demande 1");
    const before = await read(page);
    await page.selectOption(".stepper select", "3-correct");
    assert.match((await read(page)).status, /^Loading 3 sites/);
    assert.equal(await page.locator(".stepper .diagram:visible").count(), 0);
    await page.click('[data-step="demande 2"]', { force: true });
    await page.click(".undo");
    await (await held).fulfill({ body: "" });
    await page.getByText("3-correct.js did not load").waitFor();
    assert.deepEqual(await read(page), before);
    assert.equal(await page.inputValue(".stepper select"), "2-correct");

    await page.goto(urlOf("stepper.html?run=sites+3"), { waitUntil: "commit" });
    await page.getByText("Loading 3 sites").waitFor();
    assert.equal(await page.locator(".stepper .diagram:visible").count(), 0);
  }));

test("on a phone, Undo, the status and the columns' names stay in sight", () =>
  visit("stepper.html", PHONE, async (page) => {
    await open(page, `sites 3,demande 3,${TIE},recoit 3 from 1,recoit 3 from 2`);
    assert.deepEqual(await page.evaluate(flaws), []);
    const scrolled = await page.$eval(".history", (history) => {
      history.scrollIntoView({ block: "center" });
      return history.scrollTop;
    });
    assert.ok(scrolled > 15);
    const seen = await page.$$eval(".undo, .status, .names", (all) =>
      all.map((each) => {
        const { x, y } = each.getBoundingClientRect();
        return each.contains(document.elementFromPoint(x + 5, y + 5));
      }),
    );
    assert.deepEqual(seen, [true, true, true]);
  }));

test("a double click takes one step, and Enter does not undo a win", () =>
  visit("challenges/no-tiebreak.html", {}, async (page) => {
    await play(page, ["demande 1", "demande 2", "recoit 2 from 1"]);
    await page.dblclick('[data-step="recoit 1 from 2"]');
    assert.match((await read(page)).status, /^Step 4\./);
    for (let times = 0; times < 4; times++) await page.keyboard.press("Enter");
    assert.match((await read(page)).status, /^Step 6\..*You win/);
    assert.equal(await page.locator(".history .failure").count(), 2);
    await page.keyboard.press("u");
    assert.match((await read(page)).status, /^Step 5\./);
  }));

test("the status says how a run ended", () =>
  visit("challenges/unguarded-demande.html", {}, async (page) => {
    /** @type {(me: number, other: number) => string} */
    const twice = (me, other) => {
      const [there, back] = [`${other} from ${me}`, `${me} from ${other}`];
      const round = `demande ${me},recoit ${there},recoit ${back}`;
      return `${round},${round},attente ${me},fin ${me},recoit ${there}`;
    };
    const system = "sites 2,fault unguarded-demande";
    await open(page, `${system},${twice(1, 2)},${twice(2, 1)}`);
    assert.match((await read(page)).status, /only 2 of the 4 requests/);

    await go(page, "challenges/reordering.html");
    const overtaken =
      "demande 1,demande 2,recoit 1 from 2,attente 1,fin 1," +
      "recoit 2 from 1 skip 2,recoit 2 from 1,recoit 2 from 1,recoit 1 from 2";
    await open(page, `sites 2,fault reordering,${overtaken}`);
    assert.match((await read(page)).status, /a deadlock.*find a violation, in 6/);

    await go(page, "challenges/ack-overwrites.html");
    await play(page, [...TIE, "recoit 1 from 2", "attente 1"]);
    await play(page, ["recoit 2 from 1", "attente 2"]);
    assert.match((await read(page)).status, /You win.*step 8.*in 7 steps/);
  }));

/** @param {Page} page */
const diagrams = (page) =>
  Promise.all([page.isVisible(".stand-in svg"), page.isVisible(".history svg")]);

test("a diagram stands in without JavaScript", () =>
  visit("stepper.html", { javaScriptEnabled: false }, async (page) => {
    assert.deepEqual(await diagrams(page), [true, false]);
  }));

test("print has that diagram, until there is a run to print", () =>
  visit("stepper.html", {}, async (page) => {
    assert.deepEqual(await diagrams(page), [false, true]);
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await diagrams(page), [true, false]);
    await page.dispatchEvent("[data-step]", "click");
    assert.deepEqual(await diagrams(page), [false, true]);
  }));
