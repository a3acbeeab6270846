// Reads a scenario as src/lab/scenario does, and plays it on a table.
// browser/address.test.mjs holds the two readers to the same results.

const MAX_CHARACTERS = 4 << 20;

/** @type {Map<string, string>} */
const ENTRIES = new Map([
  ["demande", "demande"],
  ["request", "demande"],
  ["attente", "attente"],
  ["enter", "attente"],
  ["fin", "fin"],
  ["release", "fin"],
  ["recoit", "recoit"],
  ["reçoit", "recoit"],
  ["receive", "recoit"],
]);

/** @param {string} text The reader's own, and of any length. */
function quote(text) {
  return `“${text.slice(0, 40)}${text.length > 40 ? "…" : ""}”`;
}

/**
 * A line's words, less its number, its comment and the punctuation of a call.
 * @param {string} line
 * @returns {string[] | undefined} Nothing for a blank line.
 */
function wordsOf(line) {
  const [uncommented] = line.toLowerCase().split("#", 1);
  const code = uncommented.split(/\p{White_Space}+/u).filter(Boolean).join(" ");
  if (!code) return undefined;
  let end = code.length;
  while (end > 0 && ";,.".includes(code[end - 1])) end--;
  const words = code.slice(0, end).replace(/^[ ()]*\d+[.:、]*/, "");
  return words.split(/[ ()]/).filter(Boolean);
}

/**
 * @param {string | undefined} word
 * @returns {number} NaN unless the word is a whole number.
 */
function numberIn(word = "") {
  return /^\+?\d+$/.test(word) ? Number(word) : NaN;
}

/**
 * @param {Scenario} scenario
 * @param {string[]} words
 */
function readSites(scenario, [, count, ...rest]) {
  if (scenario.sites) throw new Error("a scenario has only one “sites” line");
  scenario.sites = numberIn(count);
  if (!scenario.sites || rest.length > 0) {
    throw new Error("a correct line is “sites 2”");
  }
}

/**
 * @param {Scenario} scenario
 * @param {string[]} words
 */
function readFault(scenario, [, name = "", ...rest]) {
  if (scenario.fault || scenario.steps.length > 0) {
    throw new Error("a scenario has one “fault” line, before its first step");
  }
  const known = parts("[data-note]").map((note) => note.dataset.note);
  scenario.fault = name.replace(/[\u2010-\u2015\u2212_]/g, "-");
  if (!known.includes(scenario.fault) || rest.length > 0) {
    throw new Error(`expected “fault” and one of ${known.join(", ")}`);
  }
}

/**
 * @param {Scenario} scenario
 * @param {string[]} words
 */
function readStep({ sites, fault }, [first, who, ...rest]) {
  const entry = ENTRIES.get(first);
  if (!entry) {
    throw new Error(
      "a step is like “demande 1”, “recoit 2 from 1”, “attente 1” or “fin 1”",
    );
  }
  if (!sites) throw new Error("a line such as “sites 2” must come first");
  /** @param {string | undefined} word */
  const siteIn = (word) => {
    const site = numberIn(word);
    if (site >= 1 && site <= sites) return site;
    throw new Error(`expected a site's number, from 1 to ${sites}`);
  };
  const site = siteIn(who);
  if (entry !== "recoit") {
    if (rest.length === 0) return { entry, site };
    throw new Error(`a correct line is “${entry} ${site}”`);
  }
  const [keyword, sender, option = "skip", count, ...more] = rest;
  const skip = rest.length > 2 ? numberIn(count) : 0;
  const wellFormed = keyword === "from" && option === "skip" && !more[0];
  if (!wellFormed || Number.isNaN(skip)) {
    throw new Error("a correct line is “recoit 2 from 1”");
  }
  if (rest.length > 2 && fault !== "reordering") {
    throw new Error("links are FIFO, so “skip” needs “fault reordering”");
  }
  return { entry, site, from: siteIn(sender), skip };
}

/**
 * Throws what is wrong, with its line.
 * @param {string} text
 */
function readScenario(text) {
  if (text.length > MAX_CHARACTERS) {
    throw new Error("a scenario is at most 4 MiB");
  }
  /** @type {Scenario} */
  const scenario = { sites: 0, fault: null, steps: [] };
  const plain = text.replace(/^\ufeff/, "").normalize("NFKC");
  plain.split(/\r\n|[\r\n\u2028\u2029]/).forEach((line, index) => {
    const words = wordsOf(line);
    if (!words) return;
    const place = `line ${index + 1}, ${quote(line.trim())}`;
    try {
      if (words[0] === "sites") readSites(scenario, words);
      else if (words[0] === "fault") readFault(scenario, words);
      else scenario.steps.push({ place, ...readStep(scenario, words) });
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      throw new Error(`${place}: ${message}`, { cause: error });
    }
  });
  if (scenario.sites) return scenario;
  throw new Error("it is empty, and needs at least a line such as “sites 2”");
}

/**
 * @param {Run} run
 * @param {Written} written A step that the run cannot take.
 */
function whyImpossible(run, { entry, site, from, skip }) {
  if (from) {
    const link = `the link from site ${from} to site ${site}`;
    return `${link} has no message${skip ? ` behind the first ${skip}` : ""}`;
  }
  const { alternatives, user } = run.site(site);
  const closed = alternatives.find((a) => a.entry === entry && !a.open);
  if (closed) return `its guard is closed (${closed.reason})`;
  return entry === "demande"
    ? `site ${site} has made all the requests that the stepper allows`
    : `the user of site ${site} is ${user}`;
}

/**
 * Plays up to the first failure. Throws if a step before it is impossible.
 * @param {Scenario} scenario
 * @param {Table} table
 */
function playScenario({ steps }, table) {
  const run = new Run(table);
  for (const written of steps) {
    if (run.failure) break;
    const { place, entry, site, from, skip = 0 } = written;
    const received = from ? run.link(from, site)[skip] : undefined;
    const step = run.step(site, entry, received);
    if (!step) throw new Error(`${place}: ${whyImpossible(run, written)}`);
    run.take(step);
  }
  return run;
}
