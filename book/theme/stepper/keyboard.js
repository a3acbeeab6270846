// The stepper's keys, and where the focus goes when the cards are redrawn.

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = { u: ".undo", y: ".redo", r: ".reset" };

/**
 * U, Y and R work wherever on the page the focus is, unless it takes text.
 * @param {KeyboardEvent} event
 */
function onShortcut(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // A key that is held down would undo the whole run.
  if (event.repeat) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (shortcut && !target.matches("[type=search], textarea")) part(shortcut).click();
}

/** @param {KeyboardEvent} event */
function onStepperKey(event) {
  // A key that is held down would play the whole run.
  const held = event.repeat && event.key === "Enter";
  if (held && event.target !== part("textarea")) event.preventDefault();
  // mdBook would turn the page.
  if (event.key.startsWith("Arrow")) event.stopPropagation();
}

/**
 * Focuses the first step that matches `selector`, or failing that any step.
 * With none left it focuses the status, where one more Enter does nothing.
 */
function refocus(selector = "[data-step]") {
  const wanted = [selector, "[data-step]", ".status"].flatMap(parts);
  // Under a mouse or a finger the page must keep still.
  wanted[0].focus({ preventScroll: true });
  if (wanted[0].matches(":focus-visible")) {
    wanted[0].scrollIntoView({ block: "nearest" });
  }
}
