// Puts a link before the sidebar that skips to the text.

{
  const skip = document.createElement("a");
  skip.className = "skip-link";
  skip.href = "#mdbook-content";
  skip.textContent = "Skip to the text";
  skip.addEventListener("click", (event) => {
    // The address stays as it is, since the stepper keeps its run there.
    event.preventDefault();
    const main = document.querySelector("main");
    main?.setAttribute("tabindex", "-1");
    main?.focus();
    main?.addEventListener("blur", () => main.removeAttribute("tabindex"));
  });
  document.body.prepend(skip);
  // Chromium starts Tab from whatever was last scrolled into view.
  if (!location.hash) skip.scrollIntoView({ block: "nearest" });
}
