// A schedule in progress. It keeps the links, and looks up all the rest.

class Run {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.sites = Array.from({ length: table.sites }, (_, index) => index + 1);
    /** @type {Moment[]} */
    this.moments = [{ states: this.sites.map((me) => me - 1), flights: [] }];
  }

  /** The number of steps taken. */
  get length() {
    return this.moments.length - 1;
  }

  get now() {
    return this.moments[this.length];
  }

  /** @param {number} me */
  site(me, moment = this.now) {
    const { states, standings, slots } = this.table;
    const [standing, clock, ...file] = states[moment.states[me - 1]];
    return { ...standings[standing], clock, file: file.map((i) => slots[i]) };
  }

  /**
   * The messages on a link, oldest first.
   * @param {number} from
   * @param {number} to
   */
  link(from, to) {
    return this.now.flights.filter((f) => f.from === from && f.to === to);
  }

  get failure() {
    const { states, flights } = this.now;
    const standings = states.map((state) => this.table.states[state][0]);
    return this.table.failures[[...standings, flights.length === 0].join()];
  }

  /** The steps that are possible now. */
  get steps() {
    /** @type {Step[]} */
    const steps = [];
    for (const site of this.failure ? [] : this.sites) {
      const row = this.table.moves[this.now.states[site - 1]];
      for (let place = 0; place < row.length; place += 2) {
        const [effect, next] = [this.table.effects[row[place]], row[place + 1]];
        const [from, message] = effect.received ?? [0];
        if (!from) steps.push({ text: `${effect.entry} ${site}`, site, effect, next });
        this.link(from, site).forEach((received, skip) => {
          if (received.message !== message || (skip && this.table.fifo)) return;
          const text = `recoit ${site} from ${from}${skip ? ` skip ${skip}` : ""}`;
          steps.push({ text, site, received, effect, next });
        });
      }
    }
    return steps;
  }

  /** @param {Step} step */
  take(step) {
    const states = [...this.now.states];
    states[step.site - 1] = step.next;
    const flights = this.now.flights.filter((f) => f !== step.received);
    for (const [to, message] of step.effect.sent) {
      flights.push({ from: step.site, to, message, sentAt: this.length + 1 });
    }
    this.moments.push({ states, flights, step });
  }

  /** What `lamport replay` accepts. */
  get scenario() {
    return this.scenarioTo(this.length);
  }

  /** @param {number} length How many of the steps to write. */
  scenarioTo(length) {
    const { sites, fault } = this.table;
    const header = [`sites ${sites}`, ...(fault ? [`fault ${fault}`] : [])];
    const steps = this.moments.flatMap(({ step }) => step?.text ?? []);
    return [...header, ...steps.slice(0, length)].join("\n") + "\n";
  }
}
