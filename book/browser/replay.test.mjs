// The stepper agrees with `lamport replay`, and its challenges with the checker.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, go, visit } from "./book.mjs";
import { counterexample, replay } from "./lamport.mjs";
import { choose, paste, play, read, shown, stepsOf } from "./player.mjs";

/** @typedef {ReturnType<typeof shown>} Shown */

/**
 * Clicks at random to the end of a run, and returns all that was shown. It runs
 * in the page. The generator is Park and Miller's.
 * @param {typeof shown} look
 * @param {number} seed
 */
async function wander(look, seed) {
  /** @param {number} limit */
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  /** @param {string} button */
  const click = (button) =>
    document.querySelector(button)?.dispatchEvent(new Event("click"));
  for (const seen = [look()]; ; seen.push(look())) {
    const { steps, scenario } = seen[seen.length - 1];
    if (steps.length === 0) return seen;
    const undo = below(10) === 0 && scenario.includes("\ndemande");
    click(undo ? ".undo" : `[data-step="${steps[below(steps.length)]}"]`);
    while (document.querySelector(".board[inert]")) await new Promise(requestAnimationFrame);
  }
}

/**
 * What the cards must show after these events.
 * @param {number} count
 * @param {import("./lamport.mjs").Event[]} events
 * @param {boolean} unguarded
 */
function cardsAfter(count, events, unguarded) {
  const sites = Array.from({ length: count }, (_, index) => index + 1);
  return sites.map((me) => {
    const own = events.filter(({ site }) => site === me);
    const start = sites.map(() => ({ kind: "LIBERE", stamp: 0 }));
    const { clock = 0, file = start, granted = false } = own.at(-1) ?? {};
    const slots = file.map(({ kind, stamp }) => `${kind} ${stamp}`);
    const moves = own.filter(({ entry }) => /attente|fin/.test(entry));
    const mayAsk = unguarded || file[me - 1].kind !== "REQUETE";
    return {
      variables: [`${clock}`, ...slots, `${granted}`],
      inside: moves.at(-1)?.entry === "attente",
      open: [mayAsk, granted, granted, true],
    };
  });
}

/** @param {Shown} shown */
function assertSameAsReplay({ scenario, status, sites, ...drawn }) {
  const played = replay(scenario);
  const { events } = played;
  const unguarded = scenario.includes("unguarded-demande");
  assert.notEqual(played.status, 2, scenario + played.verdict);
  assert.deepEqual(sites, cardsAfter(sites.length, events, unguarded), scenario);
  assert.deepEqual(drawn.clocksDrawn, events.map(({ clock }) => `${clock}`));
  assert.equal(drawn.arrowsDrawn, events.flatMap(({ sent }) => sent).length);
  const failure = /(violation|deadlock) at step [^.\n]*/;
  assert.equal(status.match(failure)?.[0], played.verdict.match(failure)?.[0]);
  const endedWell = played.status === 0 && drawn.steps.length === 0;
  assert.equal(status.includes("nothing went wrong"), endedWell, scenario);
  if (endedWell) assert.ok(sites.every(({ variables }, i) => /LIBERE/.test(variables[i + 1])));
  return played.status === 1;
}

/**
 * A step that the page withholds is impossible, or one request too many.
 * @param {Shown} shown
 */
function assertNothingWithheld({ scenario, sites, steps }) {
  const requests = sites.length === 2 ? 2 : 1;
  const numbers = sites.map((_, index) => index + 1);
  for (const me of numbers) {
    const all = [`attente ${me}`, `fin ${me}`];
    if (scenario.split(`demande ${me}`).length <= requests) all.push(`demande ${me}`);
    for (const j of numbers.filter((j) => j !== me)) {
      all.push(`recoit ${me} from ${j}`, `recoit ${me} from ${j} skip 1`);
    }
    for (const step of all.filter((step) => !steps.includes(step))) {
      assert.equal(replay(scenario + step).status, 2, scenario + step);
    }
  }
}

test("random clicks agree with lamport replay in every setup", () =>
  visit("stepper.html", {}, async (page) => {
    const setups = await page.$$eval("option", (all) => all.map((it) => it.value));
    assert.equal(setups.length, 9);
    for (const [seed, setup] of setups.entries()) {
      await choose(page, setup);
      /** @type {Shown[]} */
      const seen = await page.evaluate(`(${wander})(${shown}, ${100 * seed + 1})`);
      for (const [moment, each] of seen.entries()) {
        const failed = assertSameAsReplay(each);
        const sampled = moment % 5 === seed % 5 || each.steps.length === 0;
        if (sampled && !failed) assertNothingWithheld(each);
      }
    }
  }));

test("each challenge is won by its solution, and by nothing shorter", () =>
  visit("challenges.html", {}, async (page) => {
    const challenges = PAGES.filter((path) => path.startsWith("challenges/"));
    assert.equal(challenges.length, 6);
    for (const path of challenges) {
      await go(page, path);
      assert.ok(!(await page.isVisible(".solution pre")));
      const steps = stepsOf((await page.textContent(".solution code")) ?? "");
      await paste(page, (await read(page)).scenario + steps.slice(0, -1).join("\n"));
      await play(page, steps.slice(-1));
      const won = await read(page);
      assert.match(won.status, /You win.*No schedule reaches one sooner/);
      assert.deepEqual(won.steps, []);
      assert.equal(replay(won.scenario).status, 1);
      const [, fault] = won.scenario.split(/fault (.*)/);
      assert.equal(stepsOf(counterexample(fault)).length, steps.length);
    }
  }));
