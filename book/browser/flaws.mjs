// What must be wrong with no page, at any width.

/**
 * Unfolds the page, lets it settle, and lists its flaws. It runs in the page.
 * @returns {Promise<string[]>}
 */
export async function flaws() {
  /** @type {(selector: string, within?: ParentNode) => Element[]} */
  const all = (selector, within = document) => [
    ...within.querySelectorAll(selector),
  ];
  for (const fold of all("main details")) fold.toggleAttribute("open", true);
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  // A frame's resize observers run after its callbacks.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);

  /** @param {Element} box */
  const isTooWide = (box) =>
    box instanceof HTMLElement &&
    box.clientWidth > 0 &&
    box.scrollWidth > box.clientWidth + 1 &&
    (box.matches("html, main, pre, table") ||
      getComputedStyle(box).overflowX !== "visible");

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

  /** @param {Element} diagram */
  const badLabels = (diagram) => {
    const frame = diagram.getBoundingClientRect();
    const shafts = /** @type {SVGPathElement[]} */ (all("path.shaft", diagram));
    const points = shafts.flatMap((shaft) => {
      const matrix = shaft.getScreenCTM() ?? undefined;
      return Array.from({ length: shaft.getTotalLength() / 3 }, (_, index) =>
        shaft.getPointAtLength(3 * index).matrixTransform(matrix),
      );
    });
    const labels = [...diagram.querySelectorAll("text")]
      .map((text) => ({ text, box: text.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0);
    return labels.flatMap(({ text, box }, index) => {
      const { left, right, top, bottom } = box;
      const size = parseFloat(getComputedStyle(text).fontSize);
      // Arrows start under the figure of a clock.
      const isWord = /[a-z]/i.test(text.textContent);
      const found = {
        "leaves the frame": left < frame.left - 1 || right > frame.right + 1,
        "overlaps another": labels
          .slice(0, index)
          .filter(({ box: b }) => b.left < right && left < b.right)
          .some(({ box: b }) => b.top < bottom && top < b.bottom),
        "lies on an arrow":
          isWord &&
          points.some((p) => left < p.x && p.x < right && top < p.y && p.y < bottom),
        "is too small":
          !diagram.closest(".history") &&
          isWord &&
          size * (text.getScreenCTM()?.a ?? 0) < 10,
      };
      return Object.entries(found)
        .filter(([, is]) => is)
        .map(([flaw]) => `label ${flaw}: ${text.textContent}`);
    });
  };

  /** @type {(flaw: string, selector: string, has: (it: Element) => boolean) => string[]} */
  const list = (flaw, selector, has) =>
    all(selector)
      .filter(has)
      .map((it) => `${flaw}: ${it.textContent.trim().slice(0, 60)}`);
  return [
    ...list("too wide", "html, #mdbook-content, main, main *", isTooWide),
    ...list("broken word", "main table code", breaksInAWord),
    ...list("plain", "code:is(.language-ada, .language-rust)", isUnhighlighted),
    ...list("not a table", "pre", (it) => /step +site +entry/.test(it.textContent)),
    ...all("main svg:has(text)").flatMap(badLabels),
  ];
}
