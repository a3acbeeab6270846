// A card for each site: its variables, its select, and the links that reach it.

/**
 * @param {Run} run
 * @param {(step: Step) => void} take What a click does.
 */
function drawSites(run, take) {
  const { steps } = run;

  /** @type {(step: Step | undefined, label: string) => Element} */
  function button(step, label) {
    if (!step) return tag("button", { disabled: true }, label);
    const name = step.received ? `${step.text}: ${label}` : step.text;
    const made = tag("button", { "data-step": step.text, "aria-label": name }, label);
    // A double click's second half lands on the button that took this one's place.
    made.addEventListener("click", (event) => {
      if (!(event instanceof MouseEvent && event.detail > 1)) take(step);
    });
    return made;
  }

  /** @type {(from: number, me: number) => Element} */
  function link(from, me) {
    const messages = run.link(from, me).map((flight) => {
      const step = steps.find(({ received }) => received === flight);
      return button(step, flight.message);
    });
    if (messages.length === 0) messages.push(tag("i", {}, "no message"));
    return tag("div", { class: "link" }, `from ${from}:`, ...messages);
  }

  /** @type {(me: number, alternative: Alternative) => Element} */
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
    const call = button(steps.find(({ text }) => text === `${entry} ${me}`), entry);
    const who = caller ? `caller: ${caller}` : "no caller";
    const waits = tag("i", { class: "caller" }, who);
    return tag("div", attributes, call, ...head, waits);
  }

  return run.sites.map((me) => {
    const site = run.site(me);
    const user = tag("span", { class: `user ${site.user}` }, `user ${site.user}`);
    return tag(
      "section",
      { class: "card", "data-site": me, "aria-label": `Site ${me}` },
      tag("header", {}, tag("b", {}, `Site ${me}`), user),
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
      ...file.map((slot, j) => [`file (${j + 1})`, slot]),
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
