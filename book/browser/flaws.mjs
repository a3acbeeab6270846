// What must be wrong with no page, at any width.

/**
 * Unfolds the page, lets it settle, and lists its flaws. It runs in the page.
 * @returns {Promise<string[]>}
 */
export async function flaws() {
  /** @param {string} selector */
  const all = (selector) => [...document.querySelectorAll(selector)];
  for (const fold of all("main details")) fold.toggleAttribute("open", true);
  document.body.getBoundingClientRect();
  await document.fonts.ready;

  /** @param {Element} box */
  const isTooWide = (box) => box.scrollWidth > box.clientWidth + 1;

  /** @param {Element} code */
  const breaksInAWord = ({ firstChild: text }) =>
    text instanceof Text &&
    [...text.data.matchAll(/\w{2,}/g)].some(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return range.getClientRects().length > 1;
    });

  /** @param {Element} code */
  const isUnhighlighted = (code) =>
    /^\s*(begin|accept|fn|let)\b/m.test(code.textContent) &&
    !code.querySelector(".hljs-keyword");

  /** @param {Element} text A picture's text shrinks with the picture. */
  const isTiny = (text) =>
    text instanceof SVGTextElement &&
    Number.parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM()?.a ?? 1) < 11.99;

  /** @param {Element} text */
  const leavesItsPicture = (text) =>
    text.getBoundingClientRect().right >
    (text.closest("svg")?.getBoundingClientRect().right ?? 0);

  /** @type {(flaw: string, selector: string, has: (it: Element) => boolean) => string[]} */
  const list = (flaw, selector, has) =>
    all(selector)
      .filter(has)
      .map((it) => `${flaw}: ${it.textContent.trim().slice(0, 60)}`);
  return [
    // mdBook lets a table of the prose scroll by itself, on a screen.
    ...list("too wide", "html, #mdbook-content, main, pre, pre > code", isTooWide),
    ...list("broken word", "main table code", breaksInAWord),
    ...list("plain", "code:is(.language-ada, .language-rust)", isUnhighlighted),
    ...list("under 12 px", ".timeline text", isTiny),
    ...list("cut off", ".timeline text", leavesItsPicture),
    ...list("not a table", "pre", (it) => /step +(site +entry|clock +who)/.test(it.textContent)),
  ];
}
