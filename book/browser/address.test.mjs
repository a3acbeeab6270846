// A run comes from the address, from a diagram's link, or from pasted text.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, go, htmlOf, visit } from "./book.mjs";
import { flaws } from "./flaws.mjs";
import { replay } from "./lamport.mjs";
import { choose, open, paste, play, read, stepsOf } from "./player.mjs";

test("a run outlives a reload, Back, and an arrow key after a click", () =>
  visit("stepper.html", {}, async (page) => {
    await choose(page, "2-reordering");
    await play(page, ["demande 2", "demande 1"]);
    await page.click("#keys a");
    await play(page, ["recoit 1 from 2", "recoit 2 from 1 skip 1"]);
    const before = await read(page);
    await page.click(".card dt");
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.getAttribute(":focus", "data-step"), before.steps[0]);

    await page.goBack();
    await page.reload();
    await page.waitForSelector(".card");
    assert.deepEqual(await read(page), before);
    await go(page, "challenges.html");
    await page.goBack();
    await page.waitForSelector(".card");
    assert.deepEqual(await read(page), before);
    assert.equal(await page.inputValue(".stepper select"), "2-reordering");
  }));

test("Back from a heading does not bring a discarded run to the address", () =>
  visit("stepper.html?run=sites+2,demande+1", {}, async (page) => {
    await page.click("#keys a");
    await page.click(".reset");
    // This listener comes after the page's own.
    const search = await page.evaluate(() => {
      history.back();
      return new Promise((done) =>
        addEventListener("popstate", () => done(location.search)),
      );
    });
    assert.equal(search, "");
  }));

test("a shared address opens at the board, whatever heading it ends in", () =>
  visit("stepper.html?run=sites+3,demande+1#things-to-try", {}, async (page) => {
    await page.evaluate(flaws);
    const top = (await page.locator(".board").boundingBox())?.y ?? -1;
    assert.ok(top >= 0 && top < 200, `at ${top} px`);
  }));

test("a bad address is named, stays text, and is there to be mended", () =>
  visit("stepper.html", {}, async (page) => {
    for (const [run, message] of Object.entries({
      "sites 2,<img src=x>": /line 2, “<img src=x>”/,
      "sites 2,demande 1,attente 1": /line 3.*guard is closed/,
      "sites 2,fault ../../book": /line 2.*one of.*reordering/,
      "sites 5": /5 sites.*menu/,
      "sites 2,constructor 1": /line 2.*a step is like/,
    })) {
      await open(page, run);
      assert.match(await page.innerText(".problem"), message);
      assert.equal(await page.locator(".problem *").count(), 0);
      assert.equal(new URL(page.url()).searchParams.get("run"), run);
      assert.equal(await page.inputValue("textarea"), run.replaceAll(",", "\n"));
      assert.equal((await read(page)).scenario, "sites 2\n");
    }
  }));

test("a pasted scenario reads as in lamport replay, or loses nothing", () =>
  visit("stepper.html", {}, async (page) => {
    const asked = "sites 2\ndemande 1\n";
    const overtaking = "sites 2\nfault reordering\ndemande 1\n";
    const statuses = new Set();
    for (const text of [
      "\ufeff# Title\r\nSITES\u00a0２\r\n\r\n1. Request(1); # asks\r2:reçoit 2 from 1.",
      "fault No–Clock_Merge\nsites +2\n1、demande 02\u2028receive 1 from 2,",
      `${asked}rec\u0327oit 2 from 1\nrecoit 1 from 2\nenter 1\nﬁn 1`,
      `${overtaking}recoit 2 from 1 skip 0`,
      `${overtaking}recoit 2 from 1 skip`,
      `${overtaking}recoit 2 from 1 skip 1`,
      ...["recoit 2 from 1 skip 0", "recoit 1 from 1", "recoit 2 1", "3.", ";"]
        .concat("demande 1", "demande 3", "demande 2 2", "fin 1", "sites 2")
        .concat("fault reordering", "x".repeat(5000))
        .map((line) => asked + line),
      "sites 2\nfault correct",
      "demande 1",
      "# nothing",
    ]) {
      const before = await read(page);
      const problem = await paste(page, text);
      const { status, events } = replay(text);
      statuses.add(status);
      assert.equal(problem !== "", status === 2, text + problem);
      const after = await read(page);
      if (problem) assert.deepEqual(after, before);
      else assert.deepEqual(replay(after.scenario).events, events);
      assert.notEqual(await page.inputValue("textarea"), "");
    }
    assert.deepEqual([...statuses], [0, 2]);
    assert.deepEqual(await page.evaluate(flaws), []);
  }));

test("a challenge takes only its own system, and stops at the failure", () =>
  visit("challenges/no-clock-merge.html", {}, async (page) => {
    const opening = await page.locator(".stand-in text").allTextContents();
    assert.ok(opening.includes("site 2") && !opening.includes("asks"));
    assert.match(await paste(page, "sites 2"), /only this challenge's system/);
    const steps = "demande 2\nrecoit 1 from 2\nrecoit 2 from 1\ndemande 1";
    const longer = `sites 2\nfault no-clock-merge\n${steps}`;
    assert.match(await paste(page, longer), /stops at the first failure/);
    assert.match((await read(page)).status, /You win/);
  }));

test("every diagram's link plays to its end", () =>
  visit("algorithm/problem.html", {}, async (page) => {
    const drawn = page.locator("figure:has(.play)").first();
    const clocks = await drawn
      .locator(".clock + text", { hasText: /^\d+$/ })
      .allTextContents();
    await drawn.locator(".play").click();
    await page.waitForSelector(".card");
    assert.deepEqual((await read(page)).clocksDrawn, clocks);

    const link = /(?<=stepper\.html\?run=)[^"#]*(?=#stepper")/g;
    const runs = PAGES.flatMap((path) => htmlOf(path).match(link) ?? []);
    assert.ok(runs.length > 10);
    for (const run of new Set(runs)) {
      const text = run.replaceAll("+", " ").replaceAll(",", "\n");
      assert.equal(await paste(page, text), "");
      assert.deepEqual(stepsOf((await read(page)).scenario), stepsOf(text));
    }
  }));
