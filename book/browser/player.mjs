// Plays the stepper, and reads it, as a reader does.

/** @typedef {import("playwright-core").Page} Page */

/**
 * @param {Page} page
 * @param {string} setup Such as `2-correct`.
 */
export async function choose(page, setup) {
  await page.selectOption(".stepper select", setup);
  await page.waitForSelector(".board:not([inert])");
}

/**
 * @param {Page} page
 * @param {string} control Such as `.undo`, which may have to load a table.
 */
export async function press(page, control) {
  await page.click(control);
  await page.waitForSelector(".board:not([inert])");
}

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await page.waitForSelector(".card");
}

/** @param {string} scenario */
export const stepsOf = (scenario) =>
  scenario.split("\n").filter((line) => !/^(#|sites|fault|$)/.test(line));

/** @type {(page: Page, steps: string[]) => Promise<void>} */
export async function play(page, steps) {
  for (const step of steps) await page.click(`[data-step="${step}"]`);
}

/** All that the stepper shows. It runs in the page. */
export function shown() {
  const [stepper] = document.querySelectorAll(".stepper .live");
  /** @type {(parent: Element, selector: string) => Element[]} */
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  /** @type {(parent: Element, selector: string) => string[]} */
  const texts = (parent, selector) =>
    all(parent, selector).map((found) => found.textContent ?? "");
  return {
    scenario: texts(stepper, ".schedule code")[0],
    status: texts(stepper, ".status")[0],
    steps: all(stepper, "[data-step]").map(
      (button) => button.getAttribute("data-step") ?? "",
    ),
    clocksDrawn: texts(stepper, ".history .clock + text"),
    arrowsDrawn: all(stepper, ".history .shaft").length,
    sites: all(stepper, ".card").map((card) => ({
      variables: texts(card, "dd"),
      inside: texts(card, ".user")[0] === "user inside",
      open: texts(card, ".guard").map((guard) => guard === "open"),
    })),
  };
}

/** @param {Page} page */
export const read = (page) => page.evaluate(shown);

/**
 * Goes to this page's address for a run.
 * @param {Page} page
 * @param {string} run A scenario, with a comma for each line end.
 */
export async function open(page, run) {
  await page.goto(new URL(`?${new URLSearchParams({ run })}`, page.url()).href);
  await page.waitForSelector(".stepper .card");
}

/**
 * @param {Page} page
 * @param {string} scenario
 * @returns {Promise<string>} The problem that the page has with it, if any.
 */
export async function paste(page, scenario) {
  await page.fill(".paste textarea", scenario);
  await page.dispatchEvent(".paste button", "click");
  await page.waitForSelector(".board:not([inert])");
  return (await page.textContent(".problem")) ?? "";
}
