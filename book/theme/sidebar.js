// Folds the sidebar by part, and puts a link before it that skips to the text.

{
  /**
   * Moves a part's chapters into a fold, under its title.
   * @param {Element} title
   */
  const fold = (title) => {
    const summary = document.createElement("summary");
    summary.append(...title.childNodes);
    const chapters = document.createElement("ol");
    while (title.nextElementSibling?.matches(".chapter-item")) {
      chapters.append(title.nextElementSibling);
    }
    const part = document.createElement("details");
    part.append(summary, chapters);
    // The port is the way into the book, so it is in sight from every page.
    part.open = !!chapters.querySelector(
      ".active, [href='port.html'], [href$='/port.html']",
    );
    title.append(part);
  };

  const sidebar = document.querySelector("#mdbook-sidebar .chapter");
  for (const item of sidebar?.querySelectorAll("li:empty") ?? []) item.remove();
  sidebar?.querySelectorAll(".part-title").forEach(fold);
  sidebar?.querySelector(".active")?.scrollIntoView({ block: "nearest" });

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
