// Measures the contrast of a page's text, by WCAG's formula.

/**
 * Lists the text whose contrast is under WCAG's 4.5. It runs in the page.
 * @returns {string[]}
 */
export function faintText() {
  /** @typedef {number[]} Colour Red, green, blue and opacity, each from 0 to 1. */

  /** @type {(css: string) => Colour} */
  function parse(css) {
    const [red, green, blue, alpha = 1] = (css.match(/[\d.]+/g) ?? []).map(Number);
    // `color-mix` gives `color(srgb …)`, and all else `rgb(…)`.
    const scale = css.startsWith("rgb") ? 255 : 1;
    return [red / scale, green / scale, blue / scale, alpha];
  }

  /** @type {(top: Colour, bottom: Colour, opacity: number) => Colour} */
  function over(top, bottom, opacity) {
    const share = top[3] * opacity;
    return [...[0, 1, 2].map((i) => top[i] * share + bottom[i] * (1 - share)), 1];
  }

  /** @param {Colour} colour */
  function luminance(colour) {
    const [red, green, blue] = colour.map((c) =>
      c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }

  /** @typedef {{ paper: Colour, opacity: number }} Ground */
  /** @type {Map<Element | null, Ground>} */
  const grounds = new Map([[null, { paper: [1, 1, 1, 1], opacity: 1 }]]);

  /** @type {(element: Element | null) => Ground} What lies behind its text. */
  function groundOf(element) {
    if (element && !grounds.has(element)) {
      const style = getComputedStyle(element);
      const outer = groundOf(element.parentElement);
      const opacity = outer.opacity * Number(style.opacity);
      const paper = over(parse(style.backgroundColor), outer.paper, opacity);
      grounds.set(element, { paper, opacity });
    }
    return /** @type {Ground} */ (grounds.get(element));
  }

  /** @type {(element: Element, pseudo?: string) => string[]} */
  function judge(element, pseudo) {
    const style = getComputedStyle(element, pseudo);
    if (pseudo && style.content === "none") return [];
    const { paper, opacity } = groundOf(element);
    const ink = parse(element instanceof SVGElement ? style.fill : style.color);
    const seen = over(ink, paper, opacity * (pseudo ? Number(style.opacity) : 1));
    const [a, b] = [seen, paper].map(luminance);
    const contrast = Math.max(a / b, b / a);
    if (contrast >= 4.5) return [];
    const name = [element.localName, ...element.classList].join(".") + (pseudo ?? "");
    return [`${name} has ${contrast.toFixed(2)}: ${element.textContent.trim().slice(0, 30)}`];
  }

  /** @param {Element} element */
  const hasText = (element) =>
    [...element.childNodes].some((node) => node instanceof Text && node.data.trim());

  for (const fold of document.querySelectorAll("details")) fold.open = true;
  for (const fade of document.getAnimations()) fade.finish();
  // WCAG asks nothing of a control that cannot be used.
  const all = "body :not(:disabled, [aria-disabled=true], title, desc, style)";
  const shown = [...document.querySelectorAll(all)].filter((element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
  );
  return [
    ...shown.filter(hasText).flatMap((element) => judge(element)),
    // The numbers in a listing's margin.
    ...shown.filter((it) => it.matches(".line")).flatMap((it) => judge(it, "::before")),
  ];
}
