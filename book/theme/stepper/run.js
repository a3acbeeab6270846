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

  /**
   * The step in which `site` accepts `entry`, if it is possible now.
   * @param {number} site
   * @param {string} entry
   * @param {Flight} [received]
   * @returns {Step | undefined}
   */
  step(site, entry, received) {
    const { moves, effects, calls, fifo } = this.table;
    const skip = received && this.link(received.from, site).indexOf(received);
    if (this.failure || (fifo && skip)) return undefined;
    let text = `${entry} ${site}`;
    if (received) text += ` from ${received.from}`;
    if (skip) text += ` skip ${skip}`;

    const row = moves[this.now.states[site - 1]];
    for (let place = 0; place < row.length; place += 2) {
      const [effect, next] = row.slice(place);
      const [name, message] = calls[effects[effect][0]];
      const [from, slot] = message ?? [];
      if (
        name === entry &&
        from === received?.from &&
        slot === received?.slot
      ) {
        return { text, site, entry, received, effect, next };
      }
    }
    return undefined;
  }

  /** @param {Step} step */
  effect(step) {
    const { effects, outboxes, stories, lines } = this.table;
    const [, sent, story, ran] = effects[step.effect];
    return { sent: outboxes[sent], story: stories[story], lines: lines[ran] };
  }

  /** @param {Step} step */
  take(step) {
    const states = [...this.now.states];
    states[step.site - 1] = step.next;
    const flights = this.now.flights.filter((f) => f !== step.received);
    for (const [to, slot] of this.effect(step).sent) {
      flights.push({ from: step.site, to, slot, sentAt: this.length + 1 });
    }
    this.moments.push({ states, flights, step });
  }

  /** Takes back the last step, and returns it. */
  undo() {
    return this.length > 0 ? this.moments.pop()?.step : undefined;
  }

  /** What `lamport replay` accepts. */
  get scenario() {
    const { sites, fault } = this.table;
    const header = [`sites ${sites}`, ...(fault ? [`fault ${fault}`] : [])];
    const steps = this.moments.flatMap(({ step }) => step?.text ?? []);
    return [...header, ...steps].join("\n") + "\n";
  }
}
