// Lights the twins of a line: those of its pair that answer to the same line of
// the listing. A pane is one Tab stop, and Up and Down move inside it.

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

  /** @param {EventTarget | null} target */
  const light = (target) => {
    for (const lit of document.querySelectorAll(".twin")) {
      lit.classList.remove("twin");
    }
    const line = target instanceof Element && target.closest(".line[tabindex]");
    if (!(line instanceof HTMLElement)) return;
    for (const each of [line, ...twinsOf(line)]) each.classList.add("twin");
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
}

// mdBook's copy button asks this function for the code. Its own reads
// `innerText`, which ends each of our lines twice: as text, and as a block.
Object.assign(window, {
  /** @param {HTMLElement} pre */
  playground_text: (pre) => pre.querySelector("code")?.textContent,
});
