// The run in the page's address: `?run=` and its scenario, a comma for each
// line end. It is in the query, which a jump to a heading leaves alone.

/** @param {string} query */
function readAddress(query = location.search) {
  return new URLSearchParams(query).get("run")?.replaceAll(",", "\n");
}

/**
 * The scenario in pasted text: the run of an address, or else the text itself.
 * @param {string} text
 */
function scenarioIn(text) {
  // A mail or a PDF may have broken the address, or put it in brackets.
  const joined = text.trim().replace(/\s*\n\s*/g, "");
  const query = joined.match(/^[^#?]*(\?[^#>]*)/)?.[1];
  return readAddress(query ?? "") ?? text;
}

/**
 * Adds nothing to the browser's history, so Back still leaves the page.
 * @param {string} scenario If it is empty, the address holds no run.
 * @param {string} hash The part of the page at which the address opens.
 */
function writeAddress(scenario, hash) {
  const address = new URL(location.href);
  const run = scenario.trim().replaceAll(" ", "+").replaceAll("\n", ",");
  // mdBook keeps a search there.
  address.searchParams.delete("run");
  const query = [run && `run=${run}`, address.search.slice(1)];
  address.search = query.filter(Boolean).join("&");
  address.hash = hash;
  history.replaceState(history.state, "", address);
}
