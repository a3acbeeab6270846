// The run in the page's address: `?run=` and its scenario, a comma for each
// line end. It is in the query, which a jump to a heading leaves alone.
/* exported readAddress, writeAddress */

function readAddress() {
  return new URLSearchParams(location.search).get("run")?.replaceAll(",", "\n");
}

/**
 * Adds nothing to the browser's history, so Back still leaves the page.
 * @param {string} scenario If it is empty, the address holds no run.
 */
function writeAddress(scenario) {
  const address = new URL(location.href);
  const run = scenario.trim().replaceAll(" ", "+").replaceAll("\n", ",");
  address.search = run && `run=${run}`;
  history.replaceState(history.state, "", address);
}
