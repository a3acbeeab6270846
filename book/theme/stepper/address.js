// The run in the page's address: `?run=` and its scenario, a comma for each
// line end. It is in the query, which a jump to a heading leaves alone.

function readAddress() {
  return new URLSearchParams(location.search).get("run")?.replaceAll(",", "\n");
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
