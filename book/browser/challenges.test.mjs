import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, tooWide, visit } from "./book.mjs";
import { counterexample, replay } from "./lamport.mjs";
import { play, read, stepsOf } from "./player.mjs";

const CHALLENGES = PAGES.filter((path) => path.startsWith("challenges/"));
const PHONE = { viewport: { width: 390, height: 844 } };

test("there are at least four challenges", () => {
  assert.ok(CHALLENGES.length >= 4);
});

for (const path of CHALLENGES) {
  test(`${path} is won by clicking its solution, and none is shorter`, () =>
    visit(path, PHONE, async (page) => {
      const folded = page.locator("main details:not([open]) summary");
      assert.deepEqual(await folded.allTextContents(), ["Hint", "Solution"]);
      await page.click(".solution summary");
      const steps = stepsOf(await page.innerText(".solution pre code"));

      await play(page, steps.slice(0, -1));
      assert.doesNotMatch((await read(page)).status, /You win/);
      await play(page, steps.slice(-1));
      const won = await read(page);
      assert.match(won.status, /You win.*No schedule reaches one sooner/);
      assert.deepEqual(won.steps, []);
      assert.deepEqual(await tooWide(page), []);

      assert.equal(replay(won.scenario).status, 1);
      const [, fault] = won.scenario.split(/fault (.*)/);
      assert.equal(stepsOf(counterexample(fault)).length, steps.length);
    }));
}

test("a longer schedule wins too, and is told of the shortest", () =>
  visit("challenges/ack-overwrites.html", {}, async (page) => {
    await play(page, ["demande 1", "demande 2", "recoit 2 from 1"]);
    await play(page, ["recoit 1 from 2", "recoit 1 from 2", "attente 1"]);
    await play(page, ["recoit 2 from 1", "attente 2"]);
    assert.match((await read(page)).status, /You win.*step 8.*in 7 steps/);
  }));
