// Reads a scenario's text, and plays it on a table.

const ENGLISH = new Map([
  ["request", "demande"],
  ["enter", "attente"],
  ["release", "fin"],
  ["receive", "recoit"],
]);

/**
 * A line as the stepper would write it: less its comment, its number, its
 * capitals and accents, and the punctuation of a call.
 * @param {string} typed
 */
function tidy(typed) {
  const [code] = typed.normalize("NFKD").toLowerCase().split("#", 1);
  const words = code
    .replace(/\p{Mark}|^\s*\d+/gu, "")
    .replace(/[\p{Dash}_]/gu, "-")
    .match(/[^\s();,.:、]+/g);
  const line = (words ?? []).map((word) => ENGLISH.get(word) ?? word).join(" ");
  return line.replace(/ skip 0$/, "");
}

/** @param {string} text */
function readScenario(text) {
  const steps = text.split(/\r\n?|[\n\u2028\u2029]/).flatMap((typed, index) => {
    const start = typed.slice(0, 40) + (typed.length > 40 ? "…" : "");
    const line = { text: tidy(typed), place: `line ${index + 1}, “${start}”` };
    return line.text ? [line] : [];
  });
  /** @param {RegExp} form That of a line which comes before the steps. */
  const header = (form) => {
    const index = steps.slice(0, 2).findIndex(({ text }) => form.test(text));
    return index < 0 ? null : steps.splice(index, 1)[0].text.split(" ")[1];
  };
  const fault = header(/^fault \S{1,40}$/);
  const sites = Number(header(/^sites \d+$/));
  if (!sites) {
    throw new Error("it must start with a line such as “sites 2”, or hold “?run=”");
  }
  return { sites, fault, steps };
}

/**
 * Plays up to the first failure. Throws if a step before it is impossible.
 * @param {ReturnType<typeof readScenario>} scenario
 * @param {Table} table
 */
function playScenario({ steps }, table) {
  const run = new Run(table);
  for (const { text, place } of steps) {
    if (run.failure) break;
    const step = run.steps.find((possible) => possible.text === text);
    if (!step) {
      const offered = run.steps.map(({ text }) => `“${text}”`).join(", ") || "none";
      throw new Error(`${place}, is not among the steps possible there: ${offered}`);
    }
    run.take(step);
  }
  return run;
}
