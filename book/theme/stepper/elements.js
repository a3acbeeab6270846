// Makes and finds elements.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes One that is `false` is left out.
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function tag(name, attributes, ...children) {
  return fill(document.createElement(name), attributes, children);
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  return fill(element, attributes, children);
}

/**
 * @param {string} selector Within the page's one stepper.
 * @returns {HTMLElement[]}
 */
function parts(selector) {
  return Array.from(document.querySelectorAll(`.stepper ${selector}`));
}

/** @param {string} selector */
function part(selector) {
  const [first] = parts(selector);
  if (!first) throw new Error(`the stepper has no ${selector}`);
  return first;
}
