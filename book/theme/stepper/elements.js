// Makes and finds elements.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/** @param {string} namespace */
function maker(namespace) {
  /**
   * @param {string} name
   * @param {Attributes} attributes One that is `false` is left out.
   * @param {(Node | string)[]} children
   */
  return (name, attributes, ...children) => {
    const element = document.createElementNS(namespace, name);
    for (const [name, value] of Object.entries(attributes)) {
      if (value !== false) element.setAttribute(name, String(value));
    }
    element.append(...children);
    return element;
  };
}

const tag = maker("http://www.w3.org/1999/xhtml");
const svg = maker("http://www.w3.org/2000/svg");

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
