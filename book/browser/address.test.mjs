// A run comes from the address, from a diagram's link, or from pasted text.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, htmlOf, visit } from "./book.mjs";
import { flaws } from "./flaws.mjs";
import { replay } from "./lamport.mjs";
import { choose, open, paste, play, read, reload, stepsOf } from "./player.mjs";

test("a run outlives a reload, and Back", () =>
  visit("stepper.html", {}, async (page) => {
    await choose(page, "2-reordering");
    await play(page, ["demande 2", "demande 1"]);
    await page.click("#keys a");
    await play(page, ["recoit 1 from 2", "recoit 2 from 1 skip 1"]);
    const [address, before] = [page.url(), await read(page)];
    await page.goBack();
    // `goBack` returns before the page has heard of it, and put its run back.
    await page.waitForURL((url) => url.href === address);
    await reload(page);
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
      "sites 2,demande 1,attente 1": /line 3.*possible there: “demande 2”/,
      "sites 2,fault gone": /2 sites, gone.*menu/,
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
    const saved = "\ufeff# Title\r\nFault No–Clock_Merge\r\nSITES\u00a0２\r\n\r\n";
    const text = `${saved}1. Request(1); # asks\r2:reçoit 2 from 1.`;
    assert.equal(await paste(page, text), "");
    const played = await read(page);
    assert.equal(stepsOf(played.scenario).length, 2);
    assert.deepEqual(replay(played.scenario).events, replay(text).events);
    for (const wrong of ["sites 2\nrecoit 1 from 1", "demande 1", "# nothing"]) {
      assert.match(await paste(page, wrong), /^Cannot play/);
      assert.deepEqual(await read(page), played);
      assert.equal(await page.inputValue("textarea"), wrong);
    }
  }));

test("the box takes the address of a run, as a mail may have left it", () =>
  visit("stepper.html", {}, async (page) => {
    await play(page, ["demande 2", "recoit 1 from 2"]);
    const [address, { scenario }] = [page.url(), await read(page)];
    for (const text of [
      address,
      ` <${address.replace("#stepper", "")}>\n`,
      address.replace("recoit", "rec\r\n  oit"),
      address.replaceAll(",", "%2C").replace("?", "?highlight=site&"),
      `# Not ${address.replace("demande", "fin")}\n${scenario}`,
    ]) {
      await page.click(".reset");
      assert.equal(await paste(page, text), "");
      assert.equal((await read(page)).scenario, scenario, text);
    }
    assert.match(await paste(page, address.split("?")[0]), /or hold “\?run=”/);
  }));

test("a challenge takes only its own system, and stops at the failure", () =>
  visit("challenges/no-clock-merge.html", {}, async (page) => {
    assert.match(await paste(page, "sites 2"), /only this challenge's system/);
    const steps = "demande 2\nrecoit 1 from 2\nrecoit 2 from 1\ndemande 1";
    const longer = `sites 2\nfault no-clock-merge\n${steps}`;
    assert.match(await paste(page, longer), /stops at the first failure/);
    assert.match((await read(page)).status, /You win/);
  }));

test("every diagram's link plays to its end", () =>
  visit("algorithm/problem.html", {}, async (page) => {
    await page.click(".play");
    await page.waitForSelector(".history .clock");
    const link = /(?<=stepper\.html\?run=)[^"#]*(?=#stepper")/g;
    const runs = PAGES.flatMap((path) => htmlOf(path).match(link) ?? []);
    assert.ok(runs.length > 10);
    for (const run of new Set(runs)) {
      const text = run.replaceAll("+", " ").replaceAll(",", "\n");
      assert.equal(await paste(page, text), "");
      assert.deepEqual(stepsOf((await read(page)).scenario), stepsOf(text));
    }
  }));
