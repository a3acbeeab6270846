import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, go, urlOf, visit } from "./book.mjs";
import { flaws } from "./flaws.mjs";
import { choose, open, paste, play, press, read, reload, stepsOf } from "./player.mjs";

const TIE = ["demande 1", "demande 2", "recoit 2 from 1", "recoit 1 from 2"];

/**
 * The text of the visible lines that match, in Ada and in Rust.
 * @param {import("playwright-core").Page} page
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
    }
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

test("a step, a reset, the menu and a paste are undone and redone, also after a reload", () =>
  visit("stepper.html", {}, async (page) => {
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
      const after = (await read(page)).scenario;
      for (const reloads of [false, true]) {
        if (reloads) await reload(page);
        await press(page, ".undo");
        assert.deepEqual(await read(page), before);
        assert.equal(await page.inputValue(".stepper select"), "2-correct");
        if (reloads) await reload(page);
        await press(page, ".redo");
        assert.equal((await read(page)).scenario, after);
      }
      await press(page, ".undo");
    }
  }));

test("a key that is held undoes one step, and a new step ends Redo", () =>
  visit(`stepper.html?run=sites 2,${TIE}`, {}, async (page) => {
    const steps = async () => stepsOf((await read(page)).scenario);
    for (let times = 0; times < 9; times++) await page.keyboard.down("u");
    await page.keyboard.up("u");
    assert.deepEqual(await steps(), TIE.slice(0, 3));
    for (const key of "uuy") await page.keyboard.press(key);
    assert.deepEqual(await steps(), TIE.slice(0, 2));
    await play(page, [TIE[3]]);
    assert.equal(await page.getAttribute(".redo", "aria-disabled"), "true");
  }));

test("Undo works in a browser that forbids storage", () =>
  visit("toc.html", {}, async (page) => {
    await page.addInitScript(`Object.defineProperty(window, "sessionStorage", {
      get() { if (/all.js/.test(new Error().stack)) throw new Error(); return localStorage },
    })`);
    await go(page, `stepper.html?run=sites 2,${TIE}`);
    await press(page, ".undo");
    assert.deepEqual(stepsOf((await read(page)).scenario), TIE.slice(0, 3));
    assert.doesNotMatch(await page.evaluate("Object.keys(sessionStorage).join()"), /stepper/);
  }));

test("a closed attente speaks of the slot that an old message has overwritten", () =>
  visit("challenges/reordering.html", {}, async (page) => {
    await play(page, ["demande 1", "recoit 2 from 1", "recoit 1 from 2", "attente 1"]);
    const reason = () => page.innerText('[data-site="2"] [data-entry="attente"] .reason');
    // REQUETE 4 overtakes LIBERE 3, and site 2's own request has the stamp 3.
    await play(page, ["fin 1", "demande 1", "demande 2", "recoit 2 from 1 skip 1"]);
    assert.equal(await reason(), "scAccorde is true");
    await play(page, ["recoit 2 from 1"]);
    assert.match(await reason(), /: its slot for site 1 has nothing later than its request$/);
  }));

test("the keyboard alone plays, but not from a box for text", () =>
  visit("stepper.html?run=sites+2,demande+1,demande+2", {}, async (page) => {
    /** @param {string} keys */
    const type = async (keys) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
      return stepsOf((await read(page)).scenario);
    };
    assert.deepEqual(await type("u"), ["demande 1"]);
    await page.focus("textarea");
    assert.deepEqual(await type("u r"), ["demande 1"]);
    await page.focus(".reset");
    assert.deepEqual(await type("Tab Enter ArrowRight Space"), TIE.slice(0, 3));
    assert.deepEqual(await type("r"), []);
  }));

test("a slow table shows no other run, and a missing one loses none", () =>
  visit("stepper.html", {}, async (page) => {
    /** @type {Promise<import("playwright-core").Route>} */
    const held = new Promise((hold) => page.route("**/3-correct.js", hold));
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

test("three sites have a line for each link, and a diagram near its full size", async () => {
  const run = `sites 3,demande 3,${TIE},recoit 3 from 1,recoit 1 from 3,attente 1,fin 1`;
  for (const screen of [{}, PHONE]) {
    await visit(`stepper.html?run=${run}`, screen, async (page) => {
      const heights = await page.$$eval(".link", (all) => all.map((it) => it.clientHeight));
      assert.ok(Math.max(...heights) < 40, `${heights}`);
      const circle = await page.locator(".history .clock").first().boundingBox();
      assert.ok(circle && circle.width >= 21, `${circle?.width} px`);
    });
  }
});

test("a double click takes one step, and Enter does not undo a win", () =>
  visit("challenges/no-tiebreak.html", {}, async (page) => {
    await play(page, TIE.slice(0, 3));
    await page.dblclick('[data-step="recoit 1 from 2"]');
    assert.match((await read(page)).status, /^Step 4\./);
    for (let times = 0; times < 4; times++) await page.keyboard.press("Enter");
    assert.match((await read(page)).status, /^Step 6\..*You win/);
    assert.equal(await page.locator(".history .failure").count(), 2);
  }));

test("a win says what is still to be found", () =>
  visit("challenges/reordering.html", {}, async (page) => {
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

test("a win sets an entry's name as code", () =>
  visit("challenges/reordering.html", {}, async (page) => {
    await play(page, ["demande 1", "demande 2", "recoit 1 from 2", "attente 1", "fin 1"]);
    await play(page, ["recoit 2 from 1 skip 1", "attente 2", "recoit 2 from 1 skip 1"]);
    await play(page, ["recoit 2 from 1", "recoit 1 from 2"]);
    assert.match((await read(page)).status, /You win[^`]*$/);
    assert.equal(await page.innerText(".status code"), "fin");
  }));

test("print has a diagram that stands in, until there is a run to print", () =>
  visit("stepper.html", {}, async (page) => {
    const diagrams = () =>
      Promise.all([page.isVisible(".stand-in svg"), page.isVisible(".history svg")]);
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await diagrams(), [true, false]);
    await page.dispatchEvent("[data-step]", "click");
    assert.deepEqual(await diagrams(), [false, true]);
  }));
