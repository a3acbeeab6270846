// On paper nothing can be unfolded or flipped, and pale text from a dark theme
// is lost.

addEventListener("beforeprint", () => {
  const page = document.documentElement;
  const theme = page.className;
  const folded = document.querySelectorAll("details:not([open])");

  for (const details of folded) details.toggleAttribute("open", true);
  page.classList.remove("rust", "coal", "navy", "ayu");
  page.classList.add("light");

  const repeats = [...document.querySelectorAll(".pair:has(> .versions)")].map(
    (pair) => {
      const repeat = /** @type {Element} */ (pair.cloneNode(true));
      repeat.classList.add("repeated");
      pair.after(repeat);
      return repeat;
    },
  );

  const restore = () => {
    for (const repeat of repeats) repeat.remove();
    for (const details of folded) details.removeAttribute("open");
    page.className = theme;
  };
  addEventListener("afterprint", restore, { once: true });
});
