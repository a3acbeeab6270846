// Gives each piece of a whole program two buttons, which choose the version of
// the Rust that this page and later ones show. Without this script a page shows both.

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
  const remember = (version) => {
    // Firefox gives each file a storage of its own, so the links tell it too.
    for (const link of document.querySelectorAll("a")) {
      const onward = link.pathname !== location.pathname;
      if (onward && /^file:.*\/programs\/[^/]*$/.test(link.href)) {
        link.search = `version=${version}`;
      }
    }
    try {
      localStorage.setItem("lamport-version", version);
    } catch {
      // The browser's settings forbid storage.
    }
  };

  const remembered = () => {
    const told = new URLSearchParams(location.search).get("version");
    // Left in the address, it would undo a later flip on Back or a reload.
    if (told) history.replaceState(null, "", location.pathname + location.hash);
    try {
      return told ?? localStorage.getItem("lamport-version");
    } catch {
      return null;
    }
  };

  /**
   * Shows a version, and counts the searched words that can then be seen in
   * the section of the hit.
   * @param {string} version
   */
  const hitsIn = (version) => {
    show(version);
    const words = new Set();
    let within = false;
    for (const found of document.querySelectorAll("main :is(h1, h2, h3, mark)")) {
      if (found.id) within = [`#${found.id}`, ""].includes(location.hash);
      else if (within && found.getClientRects().length > 0) {
        words.add(found.textContent.toLowerCase());
      }
    }
    return words.size;
  };

  /** @param {string} version */
  const buttonFor = (version) => {
    const button = document.createElement("button");
    button.textContent = version;
    button.addEventListener("click", () => {
      // The pieces above change their height; this one must keep its place.
      const { top } = button.getBoundingClientRect();
      show(version);
      remember(version);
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
  const last = remembered();
  const [chosen, other] = last === "module" ? [last, "plain"] : ["plain", "module"];
  if (last) remember(chosen);
  const searched = location.search.includes("highlight=");
  show(searched && hitsIn(other) > hitsIn(chosen) ? other : chosen);
}
