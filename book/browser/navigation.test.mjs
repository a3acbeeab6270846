// The sidebar, the skip link, and the page for a wrong address.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { htmlOf, visit } from "./book.mjs";

test("Tab and Enter skip to the text, and unfold a part of the sidebar", () =>
  visit("exercises/lift.html", {}, async (page) => {
    const address = page.url();
    for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.locator("main :focus").count(), 1);
    assert.equal(page.url(), address);

    const glossary = ".chapter a[href$='glossary.html']";
    for (const link of [".active", "[href$='/port.html']"]) {
      assert.ok(await page.isVisible(`.chapter a${link}`), link);
    }
    assert.ok(!(await page.isVisible(glossary)));
    await page.press(`details:has(a[href$='glossary.html']) summary`, "Enter");
    assert.ok(await page.isVisible(glossary));
  }));

test("the 404 page leads back, wherever the book is served", (t) =>
  visit("toc.html", { offline: false }, async (page, errors) => {
    let root = "";
    // As GitHub Pages does, it sends 404.html for every wrong address.
    const server = createServer(({ url }, response) => {
      const status = url === `${root}searchindex.js` ? 200 : 404;
      response.writeHead(status, { "content-type": "text/html" });
      response.end(htmlOf("404.html"));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close());
    const { port } = /** @type {{ port: number }} */ (server.address());
    for (root of ["/", "/~ada/year%203/course/"]) {
      const book = `http://127.0.0.1:${port}${root}`;
      for (const wrong of ["gone", "a/b//c/?d=/e#f"]) {
        await page.goto(book + wrong);
        const link = page.getByRole("link").first();
        assert.equal(await link.getAttribute("href"), `${book}index.html`);
      }
    }
    errors.splice(0, Infinity, ...errors.filter((it) => !it.includes("404")));
  }));
