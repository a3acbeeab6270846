// Gives each piece of a whole program two buttons, which choose the version of
// the Rust that the whole page shows. Without this script it shows both.

{
  const page = document.documentElement;

  /** @param {string} version */
  const show = (version) => {
    page.dataset.version = version;
    for (const button of document.querySelectorAll(".flip button")) {
      const pressed = button.textContent === version;
      button.setAttribute("aria-pressed", String(pressed));
    }
  };

  /** @param {string} version */
  const buttonFor = (version) => {
    const button = document.createElement("button");
    button.textContent = version;
    button.addEventListener("click", () => {
      // The pieces above change their height; this one must keep its place.
      const { top } = button.getBoundingClientRect();
      show(version);
      scrollBy(0, button.getBoundingClientRect().top - top);
    });
    return button;
  };

  for (const versions of document.querySelectorAll(".versions")) {
    const flip = document.createElement("div");
    flip.className = "flip";
    flip.setAttribute("role", "group");
    flip.setAttribute("aria-label", "Version of the Rust");
    flip.append(buttonFor("plain"), buttonFor("module"));
    versions.prepend(flip);
  }
  show("plain");
}
