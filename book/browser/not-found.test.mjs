// Serves the book as GitHub Pages does: under a path, with its own 404.html
// for every wrong address.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { BUILT, browser } from "./book.mjs";

/** @param {string} root */
function pagesAt(root) {
  return createServer(async ({ url = "" }, response) => {
    try {
      assert.ok(url.startsWith(root));
      response.end(await readFile(join(BUILT, url.slice(root.length))));
    } catch {
      response.writeHead(404, { "content-type": "text/html" });
      response.end(await readFile(join(BUILT, "404.html")));
    }
  });
}

for (const root of ["/", "/course/", "/~ada/year%203/course/"]) {
  test(`under ${root} the 404 page is styled and leads back`, async (t) => {
    const server = pagesAt(root).listen(0, "127.0.0.1");
    await once(server, "listening");
    const page = await browser.newPage();
    t.after(() => page.close().then(() => server.close()));
    const address = server.address();
    assert.ok(address && typeof address === "object");
    const book = `http://127.0.0.1:${address.port}${root}`;

    for (const wrong of ["gone", "phrasebook/gone.html", "a/b//c/?d=/e#f"]) {
      await page.goto(book + wrong);
      const links = page.getByRole("link");
      await links.first().waitFor();
      assert.deepEqual(
        await links.evaluateAll((all) => all.map((a) => a.getAttribute("href"))),
        [`${book}index.html`, `${book}port.html`],
      );
      const font = await page.$eval("h1", (h) => getComputedStyle(h).fontFamily);
      assert.match(font, /Open Sans/);
    }
  });
}
