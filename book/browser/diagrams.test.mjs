import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PAGES, unfold, visit } from "./book.mjs";

const PHONE = { viewport: { width: 390, height: 844 } };

/** @param {string} path */
function hasDiagram(path) {
  const page = new URL(`../book/${path}`, import.meta.url);
  return readFileSync(page, "utf8").includes('class="space-time"');
}

/**
 * The labels that an arrow runs through, or that are too small to read. A
 * clock's figure is no label: arrows start under its circle.
 * @param {import("playwright-core").Page} page
 */
function unreadable(page) {
  return page.$$eval(".space-time svg", (diagrams) =>
    diagrams.flatMap((diagram) => {
      const shafts = /** @type {NodeListOf<SVGPathElement>} */ (
        diagram.querySelectorAll("path.shaft")
      );
      const points = [...shafts].flatMap((shaft) =>
        Array.from({ length: shaft.getTotalLength() / 3 }, (_, index) =>
          shaft
            .getPointAtLength(3 * index)
            .matrixTransform(shaft.getScreenCTM() ?? undefined),
        ),
      );
      return [...diagram.querySelectorAll("text")].flatMap((text) => {
        const { left, right, top, bottom } = text.getBoundingClientRect();
        if (left === right || !/[a-z]/i.test(text.textContent)) return [];
        const scale = text.getScreenCTM()?.a ?? 0;
        if (parseFloat(getComputedStyle(text).fontSize) * scale < 10) {
          return `${text.textContent} is too small`;
        }
        const crossed = points.some(
          ({ x, y }) => left < x && x < right && top < y && y < bottom,
        );
        return crossed ? `${text.textContent} lies on an arrow` : [];
      });
    }),
  );
}

for (const path of PAGES.filter((p) => p !== "print.html" && hasDiagram(p))) {
  test(`on a phone, the labels in ${path} are large and clear of arrows`, () =>
    visit(path, PHONE, async (page) => {
      await unfold(page);
      assert.deepEqual(await unreadable(page), []);
    }));
}

test("that check notices a label on an arrow, and a small one", () =>
  visit("algorithm/messages.html", PHONE, async (page) => {
    await page.$eval(".space-time svg", (diagram) => {
      diagram.insertAdjacentHTML(
        "beforeend",
        '<text x="60" y="70">over the arrows</text>' +
          '<text x="0" y="9" style="font-size: 7px">tiny</text>',
      );
    });
    assert.deepEqual(await unreadable(page), [
      "over the arrows lies on an arrow",
      "tiny is too small",
    ]);
  }));
