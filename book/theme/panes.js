// Lights the twins of a line: those of its pair that say the same in the other
// language. A pane is one Tab stop, and Up and Down move inside it.

{
  /** @param {HTMLElement} line */
  const numbersOf = (line) => line.dataset.twins?.split(" ") ?? [];

  /** @type {(part: Element | null) => HTMLElement[]} */
  const numberedIn = (part) => Array.from(part?.querySelectorAll("[data-twins]") ?? []);

  /**
   * The lines of the other pane that share a number with this one.
   * @param {HTMLElement} line
   */
  const twinsOf = (line) =>
    numberedIn(line.closest(".pair"))
      .filter((other) => other.closest(".pane") !== line.closest(".pane"))
      .filter((other) => numbersOf(other).some((n) => numbersOf(line).includes(n)));

  /** At the window's edge, a copy of the twins that are out of sight. */
  const peek = document.createElement("figure");
  peek.className = "peek";
  peek.ariaHidden = "true";

  /** @type {HTMLElement | undefined} */
  let chosen;

  /** @param {Element} line */
  const isInSight = (line) => {
    const { top, bottom } = line.getBoundingClientRect();
    const menu = document.getElementById("mdbook-menu-bar")?.getBoundingClientRect();
    return top >= Math.max(0, menu?.bottom ?? 0) && bottom <= innerHeight;
  };

  /** @param {HTMLElement} line */
  const copyOf = (line) => {
    const copy = document.createElement("span");
    copy.className = "line";
    copy.append(...line.cloneNode(true).childNodes);
    const text = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT).nextNode();
    if (text instanceof Text) text.data = text.data.trimStart();
    return copy;
  };

  const showPeek = () => {
    peek.remove();
    if (!chosen || !isInSight(chosen)) return;
    // The version of the Rust that is not shown has no box.
    const twins = twinsOf(chosen).filter((twin) => twin.getClientRects().length > 0);
    if (twins.every(isInSight)) return;

    const caption = document.createElement("figcaption");
    const language = twins[0].closest(".pane")?.querySelector("figcaption b")?.firstChild;
    caption.textContent = `In the ${language?.textContent}`;
    const code = document.createElement("code");
    code.className = "hljs";
    code.append(...twins.map(copyOf));
    const pre = document.createElement("pre");
    pre.append(code);
    peek.replaceChildren(caption, pre);
    document.body.append(peek);
    // It must not cover the line that it belongs to.
    const room = innerHeight - chosen.getBoundingClientRect().bottom;
    peek.classList.toggle("above", room < peek.offsetHeight);
  };

  /** @param {EventTarget | null} target */
  const light = (target) => {
    for (const lit of document.querySelectorAll(".twin")) {
      lit.classList.remove("twin");
    }
    const line = target instanceof Element && target.closest(".line[tabindex]");
    chosen = line instanceof HTMLElement ? line : undefined;
    const lines = chosen ? [chosen, ...twinsOf(chosen)] : [];
    for (const each of lines) each.classList.add("twin");
    showPeek();
  };

  for (const pane of document.querySelectorAll(".pair .pane")) {
    const lines = numberedIn(pane).filter((line) => twinsOf(line).length > 0);
    lines.forEach((line, row) => {
      line.tabIndex = row === 0 ? 0 : -1;
      line.addEventListener("focus", () => {
        for (const each of lines) each.tabIndex = each === line ? 0 : -1;
      });
      line.addEventListener("keydown", (event) => {
        const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
        if (!step || !lines[row + step]) return;
        event.preventDefault();
        event.stopPropagation();
        lines[row + step].focus();
      });
    });
  }

  // A tap sends both of these. Unlike `mouseover`, `mousemove` is not sent when
  // the keyboard scrolls the page under a pointer that lies still.
  document.addEventListener("mousemove", ({ target }) => light(target));
  document.addEventListener("focusin", ({ target }) => light(target));
  document.addEventListener("focusout", () => light(null));
  document.addEventListener("scroll", showPeek);
}

// mdBook's copy button asks this function for the code. Its own reads
// `innerText`, which ends each of our lines twice: as text, and as a block.
Object.assign(window, {
  /** @param {HTMLElement} pre */
  playground_text: (pre) => pre.querySelector("code")?.textContent,
});
