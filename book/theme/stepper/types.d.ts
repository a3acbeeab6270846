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
  effects: Effect[];
  standings: Standing[];
  /** Such as "REQUETE 3". A message is written in the same way. */
  slots: string[];
  /** By the sites' standings, and whether no message is in flight. */
  failures: Record<string, Failure | undefined>;
}

interface Effect {
  entry: string;
  received: [from: number, message: string] | null;
  sent: [to: number, message: string][];
  story: string;
  lines: number[];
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

interface Failure {
  name: string;
  text: string;
  sites: number[];
}

/** A message in flight since the step numbered `sentAt`. */
interface Flight {
  from: number;
  to: number;
  message: string;
  sentAt: number;
}

/** A possible step. */
interface Step {
  /** Its line in a scenario. */
  text: string;
  site: number;
  received?: Flight;
  effect: Effect;
  next: Index;
}

/** All sites and links, and the step that led there. */
interface Moment {
  states: Index[];
  flights: Flight[];
  step?: Step;
}
