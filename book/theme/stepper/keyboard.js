// The stepper's keys, and where the focus goes when the cards are redrawn.

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = { u: ".undo", r: ".reset" };

/**
 * U and R work wherever on the page the focus is, unless it takes text.
 * @param {KeyboardEvent} event
 */
function onShortcut(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (shortcut && !target.matches("[type=search], textarea")) part(shortcut).click();
}

/** @param {KeyboardEvent} event */
function onStepperKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.matches("textarea")) return;
  // A key that is held down would play the whole run.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const way = ARROWS[event.key];
  // mdBook would turn the page.
  if (way) event.stopPropagation();
  // After a click on plain text, up and down still scroll.
  const scrolls = /Up|Down/.test(event.key) && !target.matches("button");
  if (way && !scrolls && !target.matches("select, .history")) {
    event.preventDefault();
    const steps = parts("[data-step]");
    const next = steps.includes(target) ? steps.indexOf(target) + way : 0;
    steps.at(next % steps.length)?.focus();
  }
}

/**
 * Focuses the first step that matches `selector`, or failing that any step.
 * With none left it focuses the status, where one more Enter does nothing.
 * @param {string} selector
 */
function refocus(selector) {
  const wanted = [selector, "[data-step]", ".status"].flatMap(parts);
  // Under a mouse or a finger the page must keep still.
  wanted[0].focus({ preventScroll: true });
  if (wanted[0].matches(":focus-visible")) {
    wanted[0].scrollIntoView({ block: "nearest" });
  }
}
