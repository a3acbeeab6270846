// The stepper on a slow line, on a phone, under hasty hands, and at a run's end.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./book.mjs";
import { choose, open, play, read } from "./player.mjs";

const PHONE = { viewport: { width: 390, height: 640 } };
const TIE = "demande 1,demande 2,recoit 2 from 1,recoit 1 from 2";

test("a slow table locks the board, and a missing one gives it back", () =>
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
    await page.click('[data-step="demande 2"]', { force: true });
    await page.click(".undo");
    await (await held).fulfill({ body: "" });
    await page.getByText("3-correct.js did not load").waitFor();
    assert.deepEqual(await read(page), before);
    assert.equal(await page.inputValue(".stepper select"), "2-correct");
    await choose(page, "2-reordering");
    assert.equal(await page.isVisible(".problem"), false);
  }));

test("Undo and the status stay in sight on a phone", () =>
  visit("challenges/precedence.html", PHONE, async (page) => {
    await page.$eval(".history", (history) => history.scrollIntoView());
    // Scrolling up is what brings mdBook's menu bar down.
    await page.evaluate(async () => {
      for (const distance of [0, -60, -60]) {
        scrollBy(0, distance);
        await new Promise(requestAnimationFrame);
      }
    });
    const seen = await page.$$eval(".undo, .status", (all) =>
      all.map((each) => {
        const { x, y } = each.getBoundingClientRect();
        return each.contains(document.elementFromPoint(x + 5, y + 5));
      }),
    );
    assert.deepEqual(seen, [true, true]);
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

test("a run that loses requests does not claim to have served them", () =>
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
  }));

test("a deadlock is not held to the par of a violation", () =>
  visit("challenges/reordering.html", {}, async (page) => {
    const overtaken =
      "demande 1,demande 2,recoit 1 from 2,attente 1,fin 1," +
      "recoit 2 from 1 skip 2,recoit 2 from 1,recoit 2 from 1,recoit 1 from 2";
    await open(page, `sites 2,fault reordering,${overtaken}`);
    const { status } = await read(page);
    assert.match(status, /You win, with a deadlock.*find a violation, in 6/);
  }));

test("no label of the stepper's diagram lies among the arrows", () =>
  visit("stepper.html", {}, async (page) => {
    await open(page, `sites 3,demande 3,${TIE},recoit 3 from 1`);
    const onArrows = await page.$eval(".history svg", (diagram) => {
      /** @param {string} selector */
      const all = (selector) => [...diagram.querySelectorAll(selector)];
      const arrows = all(".shaft").map((each) => each.getBoundingClientRect());
      return all("text")
        .filter((label) => /^[A-Z]+ \d|asks/.test(label.textContent))
        .map((label) => label.getBoundingClientRect())
        .map((a) => arrows.some((b) => a.left < b.right && b.left < a.right));
    });
    assert.deepEqual(onArrows, Array(12).fill(false));
  }));
