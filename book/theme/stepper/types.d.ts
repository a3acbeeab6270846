// The stepper's data. builder/src/stepper/table.rs writes a Table.

/** An index into one of a table's lists. */
type Index = number;

/** Every step that a site can take, as the Rust rules take it. */
interface Table {
  sites: number;
  fault: string | null;
  fifo: boolean;
  /** The states of one site. Sites 1 to N start in the first N. */
  states: [standing: Index, clock: number, ...file: Index[]][];
  /** For each state: an effect, the state that it leads to, and so on. */
  moves: Index[][];
  effects: [call: Index, outbox: Index, story: Index, lines: Index][];
  standings: Standing[];
  slots: Slot[];
  calls: [entry: string, received: [from: number, slot: Index] | null][];
  outboxes: [to: number, slot: Index][][];
  stories: string[];
  lines: number[][];
  /** By the sites' standings, and whether no message is in flight. */
  failures: Record<string, Failure | undefined>;
}

interface Standing {
  granted: boolean;
  user: "outside" | "waiting" | "inside" | "finished";
  alternatives: Alternative[];
}

interface Alternative {
  entry: string;
  /** The Ada guard alone. */
  open: boolean;
  reason: string;
  caller: string | null;
}

interface Slot {
  kind: string;
  stamp: number;
}

interface Failure {
  name: string;
  text: string;
  sites: number[];
}

/** A message in flight since the step numbered `sentAt`. */
interface Flight {
  from: number;
  to: number;
  slot: Index;
  sentAt: number;
}

/** A possible step. */
interface Step {
  /** Its line in a scenario. */
  text: string;
  site: number;
  entry: string;
  received?: Flight;
  effect: Index;
  next: Index;
}

/** All sites and links, and the step that led there. */
interface Moment {
  states: Index[];
  flights: Flight[];
  step?: Step;
}

/** A scenario that has been read, and not yet played. */
interface Scenario {
  sites: number;
  fault: string | null;
  steps: Written[];
}

/** A step as a scenario gives it. */
interface Written {
  /** Its line, for a message. */
  place: string;
  entry: string;
  site: number;
  from?: number;
  skip?: number;
}
