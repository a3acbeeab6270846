// What Undo and Redo move through. The tab keeps it, so a reload loses nothing.

/** Enough for dozens of runs, and far less than a browser lets a page store. */
const MOST_BOARDS = 1000;

/** @param {string} scenario */
function hasSteps(scenario) {
  return readScenario(scenario).steps.length > 0;
}

class Boards {
  /** @type {string[]} The scenario of each board that was shown, oldest first. */
  scenarios = [];
  /** The index of the board that is shown now. */
  place = -1;

  /** @param {string} key Its name in the tab's storage. */
  constructor(key) {
    this.key = key;
    try {
      Object.assign(this, JSON.parse(sessionStorage.getItem(key) ?? "{}"));
    } catch {
      // The browser forbids storage, so Undo starts afresh.
    }
  }

  /**
   * @param {number} distance -1 for Undo, and 1 for Redo.
   * @returns {string | undefined}
   */
  peek(distance) {
    return this.scenarios[this.place + distance];
  }

  /** @param {number} distance */
  move(distance) {
    this.place += distance;
    const { scenarios, place } = this;
    try {
      sessionStorage.setItem(this.key, JSON.stringify({ scenarios, place }));
    } catch {
      // Without storage, Undo and Redo work until the page is left.
    }
  }

  /**
   * Puts a board after the present one, in place of what Redo had.
   * @param {string} scenario
   */
  add(scenario) {
    const kept = this.scenarios.slice(0, this.place + 1);
    const present = this.peek(0);
    // Undo does not stop at each system that the menu has passed through.
    if (present && !hasSteps(present) && !hasSteps(scenario)) kept.pop();
    this.scenarios = [...kept, scenario].slice(-MOST_BOARDS);
    this.move(this.scenarios.length - 1 - this.place);
  }

  /**
   * Adds every moment of a run, unless that run is the present board.
   * @param {Run} run
   */
  addRun(run) {
    if (run.scenario === this.peek(0)) return;
    for (let length = 0; length <= run.length; length++) {
      this.add(run.scenarioTo(length));
    }
  }
}
