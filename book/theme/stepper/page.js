// Opens a scenario on its table, and redraws the stepper after every step.

/** @type {Map<string, Table>} Each script in `tables/` adds itself. */
const stepperTables = new Map();

const TABLES = document.currentScript?.getAttribute("src")?.replace("all.js", "tables/");

/** A challenge has one setup; free play has a menu of them. */
const MENU = /** @type {HTMLSelectElement | undefined} */ (parts("select")[0]);
const SETUPS = MENU
  ? Array.from(MENU.options, (option) => option.value)
  : [part("").dataset.setup ?? ""];

const PASTED = /** @type {HTMLTextAreaElement} */ (part("textarea"));

/** @type {Run | undefined} */
let onBoard;

const boards = new Boards(`stepper ${location.pathname}`);

/** Counts the scenarios opened, so that a slow one yields to a later one. */
let openings = 0;

/** @param {{ sites: number, fault: string | null }} system */
function setupOf({ sites, fault }) {
  return `${sites}-${fault ?? "correct"}`;
}

/** @param {string} setup */
function emptyScenario(setup) {
  const [, sites, rules] = setup.split(/^(\d+)-/);
  return `sites ${sites}\n` + (rules === "correct" ? "" : `fault ${rules}\n`);
}

/** @param {string} name */
async function loadTable(name) {
  if (!stepperTables.has(name)) {
    const script = document.createElement("script");
    script.src = `${TABLES}${name}.js`;
    await new Promise((done) => {
      script.onload = script.onerror = done;
      document.head.append(script);
    });
  }
  const table = stepperTables.get(name);
  if (table) return table;
  throw new Error(`${name}.js did not load. Check the connection and try again`);
}

/**
 * Shows the panes in which the last step ran, and lights its lines.
 * @param {Run} run
 */
function showCode(run) {
  const ran = run.now.step?.effect.lines.map(String) ?? [];
  const fault = run.table.fault ?? "none";
  for (const line of parts("[data-needs]")) {
    const { needs = "", faults = "" } = line.dataset;
    const faulty = faults.split(" ").includes(fault);
    const lit = needs.split(" ").every((number) => ran.includes(number));
    line.classList.toggle("faulty", faulty);
    line.classList.toggle("ran", lit && !faulty);
  }
  for (const pair of parts("[data-part]")) {
    pair.hidden = !pair.querySelector(".ran");
  }
  for (const note of parts("[data-note]")) {
    note.hidden = note.dataset.note !== fault;
  }
}

/** @param {Run} run */
function show(run) {
  if (MENU) MENU.value = setupOf(run.table);
  part("").classList.toggle("played", scenarioToKeep() !== "");
  part(".problem").textContent = "";
  const cards = drawSites(run, (step) => {
    run.take(step);
    boards.add(run.scenario);
    show(run);
    remember();
    refocus(`[data-site="${step.site}"] [data-step]`);
  });
  part(".sites").replaceChildren(...cards);
  showDiagram(run, part(".history"));
  part(".schedule code").textContent = run.scenario;
  showStatus(run, Boolean(boards.peek(-1)));
  showCode(run);
  // Unlike `disabled`, this lets a button keep the focus.
  part(".undo").ariaDisabled = `${!boards.peek(-1)}`;
  part(".redo").ariaDisabled = `${!boards.peek(1)}`;
  part(".reset").ariaDisabled = `${run.length === 0}`;
}

/** @param {number} distance -1 for Undo, and 1 for Redo. */
function travel(distance) {
  const scenario = boards.peek(distance) ?? "";
  return openScenario(scenario, "that run", () => boards.move(distance));
}

/** @type {(button: HTMLElement, act: (run: Run) => Promise<boolean>) => void} */
function onControl(button, act) {
  button.addEventListener("click", async () => {
    if (!onBoard || part(".board").inert || button.ariaDisabled === "true") return;
    const inCard = document.activeElement?.closest(".card, .status");
    if (await act(onBoard)) remember();
    if (inCard) refocus();
  });
}

/** Nothing, while the board is as it first was. */
function scenarioToKeep() {
  const scenario = onBoard?.scenario ?? "";
  return scenario === emptyScenario(SETUPS[0]) ? "" : scenario;
}

function remember() {
  const scenario = scenarioToKeep();
  writeAddress(scenario, scenario && "stepper");
}

/** @param {ReturnType<typeof readScenario>} scenario */
async function loadAndPlay(scenario) {
  const setup = setupOf(scenario);
  const system = `${scenario.sites} sites, ${scenario.fault ?? "correct rules"}`;
  if (!SETUPS.includes(setup)) {
    const offer = MENU ? "the systems in its menu" : "this challenge's system";
    throw new Error(`it is for ${system}, and the stepper has only ${offer}`);
  }
  part(".status").textContent = `Loading ${system}…`;
  return playScenario(scenario, await loadTable(setup));
}

/**
 * Puts a scenario on the board. If it cannot, says why and keeps the old run.
 * @param {string} text
 * @param {string} source What to call the text in a message.
 * @param {(run: Run) => void} record Tells `boards`, if the scenario plays.
 * @returns {Promise<boolean>} Whether the scenario is on the board.
 */
async function openScenario(text, source, record = (run) => boards.addRun(run)) {
  const opening = ++openings;
  part(".board").inert = true;
  part(".problem").textContent = "";
  let run;
  let problem = "";
  try {
    const scenario = readScenario(text);
    run = await loadAndPlay(scenario);
    if (run.length < scenario.steps.length) {
      problem = "The stepper stops at the first failure. The scenario goes on.";
    }
  } catch (error) {
    problem = `Cannot play ${source}: ${/** @type {Error} */ (error).message}.`;
  }
  if (opening !== openings) return false;
  part(".board").inert = false;
  part(".status").textContent = "";
  if (run) record(run);
  onBoard = run ?? onBoard;
  if (onBoard) show(onBoard);
  part(".problem").textContent = problem;
  return Boolean(run);
}

async function start() {
  part(".stand-in").hidden = true;
  part(".live").hidden = false;
  const linked = readAddress();
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A shared address may end in any heading. Back and a reload keep the place.
  const shared = linked && arrival?.type === "navigate";
  if (shared) history.replaceState(history.state, "", "#stepper");
  if (linked && (await openScenario(linked, "the run in the address"))) {
    if (shared) part("").scrollIntoView({ behavior: "instant" });
    return;
  }
  // The reader has chosen something else meanwhile.
  if (openings > 1) return;
  // A bad address stays as it is, and its text is there to be mended.
  if (linked) PASTED.value = linked;
  const problem = part(".problem").textContent;
  await openScenario(emptyScenario(SETUPS[0]), "this system");
  if (problem && openings === 2) part(".problem").textContent = problem;
}

document.addEventListener("keydown", onShortcut);
part(".live").addEventListener("keydown", onStepperKey);
onControl(part(".undo"), () => travel(-1));
onControl(part(".redo"), () => travel(1));
onControl(part(".reset"), (run) => openScenario(run.scenarioTo(0), "this system"));
MENU?.addEventListener("change", async () => {
  if (await openScenario(emptyScenario(MENU.value), "that system")) remember();
});
part(".paste button").addEventListener("click", async () => {
  if (!(await openScenario(scenarioIn(PASTED.value), "the pasted text"))) return;
  remember();
  part(".live").scrollIntoView();
  refocus();
});
// Back from a heading of this page brings an address with an older run.
addEventListener("popstate", () => {
  if (onBoard) writeAddress(scenarioToKeep(), location.hash);
});
start();
