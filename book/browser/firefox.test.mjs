// A short visit in the system's Firefox. Playwright drives only its own build,
// so this speaks WebDriver BiDi itself.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { PATIENCE, urlOf } from "./book.mjs";

const profile = mkdtempSync(join(tmpdir(), "firefox-"));
const options = ["--headless", "--profile", profile, "--remote-debugging-port=0"];
const firefox = spawn(process.env.FIREFOX || "firefox-esr", options);
const ended = once(firefox, "close");
after(async () => {
  firefox.kill();
  await ended;
  rmSync(profile, { recursive: true, maxRetries: 9 });
});

const address = await new Promise((found, fail) => {
  let said = "";
  firefox.stderr.on("data", (text) => {
    said += text;
    const address = said.match(/ws:\S+(?=\s)/);
    if (address) found(address[0]);
  });
  ended.then(() => fail(new Error(said)), fail);
});
const socket = new WebSocket(`${address}/session`);
await once(socket, "open");

/** @type {(method: string, params: object) => Promise<Record<string, string>>} */
const send = async (method, params) => {
  socket.send(JSON.stringify({ id: 1, method, params }));
  const [{ data }] = await once(socket, "message");
  assert.doesNotMatch(data, /"type":"(error|exception)"/);
  return JSON.parse(data).result;
};

await send("session.new", { capabilities: {} });
const { context } = await send("browsingContext.create", { type: "tab" });
const viewport = { width: 1366, height: 768 };
await send("browsingContext.setViewport", { context, viewport });

/**
 * Opens a page, and runs `script` there. It must throw if something is wrong.
 * @param {string} path
 * @param {(find: (selector: string) => Promise<HTMLElement>) => unknown} script
 */
async function inFirefox(path, script) {
  const url = urlOf(path);
  await send("browsingContext.navigate", { context, url, wait: "complete" });
  const expression = `(${script})(async (selector) => {
    for (const end = Date.now() + ${PATIENCE}; Date.now() < end; ) {
      if (document.querySelector(selector)) return document.querySelector(selector);
      await new Promise((done) => setTimeout(done, 50));
    }
    throw new Error("the page has no " + selector);
  })`;
  const target = { context };
  await send("script.evaluate", { expression, target, awaitPromise: true });
}

test("Firefox shows the port side by side, and searches", () =>
  inFirefox("port.html?search=reçoit", async (find) => {
    await find("#mdbook-searchresults [href$='#term-recoit']");
    const ada = await find(".pair .pane:has(.language-ada .hljs-keyword)");
    const rust = await find(".pair .pane:has(.language-rust)");
    if (ada.offsetTop !== rust.offsetTop) throw new Error("they are stacked");
  }));

test("Firefox plays a request and its receipt in the stepper", () =>
  inFirefox("stepper.html", async (find) => {
    for (const step of ["demande 1", "recoit 2 from 1", "recoit 1 from 2"]) {
      (await find(`[data-step="${step}"]`)).click();
    }
    await find('[data-step="attente 1"]');
  }));
