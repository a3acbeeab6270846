// A short visit in Firefox. Playwright drives only its own build of Firefox,
// so Puppeteer drives the system's.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import puppeteer from "puppeteer-core";

const firefox = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX || "/usr/bin/firefox-esr",
  defaultViewport: { width: 1366, height: 768 },
  timeout: 120_000,
});
after(() => firefox.close());

/**
 * Runs `use` on a page, and fails if one of its scripts throws meanwhile.
 * @param {string} path
 * @param {(page: import("puppeteer-core").Page) => Promise<void>} use
 */
async function inFirefox(path, use) {
  const page = await firefox.newPage();
  /** @type {unknown[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(new URL(`../book/${path}`, import.meta.url).href);
  await use(page);
  assert.deepEqual(errors, []);
}

test("Firefox shows the port side by side, and searches", () =>
  inFirefox("port.html", async (page) => {
    const [ada, rust] = await page.$eval(".pair", (pair) =>
      [...pair.querySelectorAll(".pane")].map((pane) =>
        pane.getBoundingClientRect().toJSON(),
      ),
    );
    assert.equal(ada.top, rust.top);
    assert.ok(ada.right <= rust.left && rust.right <= 1366);
    assert.ok(await page.$(".language-ada .hljs-keyword"));

    await page.click("#mdbook-search-toggle");
    await page.type("#mdbook-searchbar", "reçoit");
    await page.waitForSelector("#mdbook-searchresults [href$='#term-recoit']");
  }));

test("Firefox plays a request and its receipt in the stepper", () =>
  inFirefox("stepper.html", async (page) => {
    const steps = ["demande 1", "recoit 2 from 1", "recoit 1 from 2"];
    for (const step of steps) {
      await page.locator(`[data-step="${step}"]`).click();
    }
    await page.waitForFunction(
      (played) =>
        document.querySelector(".schedule code")?.textContent.includes(played),
      {},
      steps.join("\n"),
    );
  }));
