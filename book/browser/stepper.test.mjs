import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";

import { tooWide, visit } from "./book.mjs";
import { choose, play, read } from "./player.mjs";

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
    assert.deepEqual(await row("demande"), [
      "closed",
      "its own slot is REQUETE",
      "caller: a second user",
    ]);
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
      assert.match(lit, /QUITTANCE =>[^]*accord :?= accord/i);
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

test("undo goes back one step, and reset to the start", () =>
  visit("stepper.html", {}, async (page) => {
    const start = await read(page);
    await play(page, TIE.slice(0, -1));
    const before = await read(page);
    await play(page, TIE.slice(-1));
    assert.notDeepEqual(await read(page), before);
    await page.click(".undo");
    assert.deepEqual(await read(page), before);
    await page.click(".reset");
    assert.deepEqual(await read(page), start);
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
    assert.equal(basename(page.url()), "stepper.html");
  }));

test("a table is loaded only when its setup is chosen", async () => {
  /** @param {string[]} urls */
  const tables = (urls) =>
    urls.filter((url) => url.includes("/tables/")).map((url) => basename(url));
  await visit("stepper.html", {}, async (page, loaded) => {
    assert.deepEqual(tables(loaded), ["2-correct.js"]);
    await choose(page, "3-correct");
    assert.deepEqual(tables(loaded), ["2-correct.js", "3-correct.js"]);
  });
  await visit("challenges.html", {}, async (_, loaded) => {
    assert.deepEqual(tables(loaded), []);
  });
});

for (const width of [1366, 390]) {
  test(`three sites with full links fit ${width} px`, () =>
    visit(
      "stepper.html",
      { viewport: { width, height: 768 } },
      async (page) => {
        await choose(page, "3-correct");
        await play(page, ["demande 3", ...TIE, "recoit 3 from 1"]);
        assert.deepEqual(await tooWide(page), []);
      },
    ));
}

for (const path of ["stepper.html", "challenges/reordering.html"]) {
  /** @param {Page} page */
  const visible = (page) =>
    Promise.all([page.isVisible(".stand-in svg"), page.isVisible(".live")]);

  test(`on ${path} a diagram stands in without JavaScript`, () =>
    visit(path, { javaScriptEnabled: false }, async (page) => {
      assert.deepEqual(await visible(page), [true, false]);
    }));

  test(`on ${path} a diagram stands in for print`, () =>
    visit(path, {}, async (page) => {
      assert.deepEqual(await visible(page), [false, true]);
      await page.emulateMedia({ media: "print" });
      assert.deepEqual(await visible(page), [true, false]);
    }));
}
