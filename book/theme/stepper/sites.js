// A card for each site: its variables, its select, and the links that reach it.

/**
 * @param {Run} run
 * @param {(step: Step) => void} take What a click does.
 */
function drawSites(run, take) {
  /**
   * @param {Step | undefined} step
   * @param {string} label
   */
  function button(step, label, kind = "") {
    if (!step) return tag("button", { class: kind, disabled: true }, label);
    const name = step.received ? `${step.text}: ${label}` : step.text;
    const attributes = { class: kind, "data-step": step.text };
    const made = tag("button", { ...attributes, "aria-label": name }, label);
    // A double click's second half lands on the button that took this one's place.
    made.addEventListener("click", ({ detail }) => detail > 1 || take(step));
    return made;
  }

  /**
   * @param {number} from
   * @param {number} me
   */
  function link(from, me) {
    const messages = run.link(from, me).map((flight) => {
      const { kind, stamp } = run.table.slots[flight.slot];
      return button(run.step(me, "recoit", flight), `${kind} ${stamp}`, kind);
    });
    return tag(
      "div",
      { class: "link", "data-from": from },
      tag("span", {}, `from ${from}:`),
      ...(messages.length > 0 ? messages : [tag("i", {}, "no message")]),
    );
  }

  /**
   * @param {number} me
   * @param {Alternative} alternative
   */
  function alternative(me, { entry, open, reason, caller }) {
    const guard = open ? "open" : "closed";
    const head = [
      tag("span", { class: `guard ${guard}` }, guard),
      tag("span", { class: "reason" }, reason),
    ];
    const attributes = { class: "alternative", "data-entry": entry };
    if (entry === "recoit") {
      const links = run.sites.filter((j) => j !== me).map((j) => link(j, me));
      return tag("div", attributes, tag("b", {}, entry), ...head, ...links);
    }
    const call = button(run.step(me, entry), entry);
    const who = caller ? `caller: ${caller}` : "no caller";
    const waits = tag("i", { class: "caller" }, who);
    return tag("div", attributes, call, ...head, waits);
  }

  return run.sites.map((me) => {
    const site = run.site(me);
    const acted = run.now.step?.site === me ? " acted" : "";
    return tag(
      "section",
      { class: `card${acted}`, "data-site": me, "aria-label": `Site ${me}` },
      tag(
        "header",
        {},
        tag("b", {}, `Site ${me}`),
        tag("span", { class: `user ${site.user}` }, `user ${site.user}`),
      ),
      drawVariables(run, me),
      ...site.alternatives.map((each) => alternative(me, each)),
    );
  });
}

/**
 * Marks the values that the last step changed.
 * @param {Run} run
 * @param {number} me
 */
function drawVariables(run, me) {
  /** @param {Moment | undefined} moment */
  const variables = (moment) => {
    const { clock, file, granted } = run.site(me, moment);
    return [
      ["clock", `${clock}`],
      ...file.map((s, j) => [`file (${j + 1})`, `${s.kind} ${s.stamp}`]),
      ["scAccorde", `${granted}`],
    ];
  };
  const before = variables(run.moments.at(-2));
  const rows = variables(run.now).flatMap(([name, value], row) => [
    tag("dt", {}, name),
    tag("dd", { class: value !== before[row][1] && "changed" }, value),
  ]);
  return tag("dl", {}, ...rows);
}
