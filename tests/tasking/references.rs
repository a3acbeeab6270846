//! What a program can do, found with no part of the search: no footprints, no
//! shortcuts, and no rule of its for when a time-out is early.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;

use fastrand::Rng;
use lamport_rendezvous::explorer::protocol::{
    Action, Offer, Setup, State, Step,
};
use lamport_rendezvous::explorer::{
    Ending, Execution, Launcher, Limits, Program,
};
use support::process::run;

use crate::program;

/// What runs have printed, and this for a deadlock.
pub type Outcomes = BTreeSet<String>;
pub const DEADLOCK: &str = "deadlock\n";

const LIMITS: Limits = Limits { max_steps: 2000, deadline: None };

/// The outcomes of a script on real threads, which stall at random.
pub fn on_real_threads(script: &str, runs: usize) -> Outcomes {
    let Program { words, .. } = program(&format!("stalled {script} {runs}"));
    let printed = run(Command::new(&words[0]).args(&words[1..]), b"").success();
    printed.split_inclusive('\n').map(Into::into).collect()
}

/// The outcomes of so many orders of the stops, drawn at random.
pub fn in_random_orders(
    program: &Program,
    time_outs: usize,
    runs: usize,
) -> Outcomes {
    let mut launcher = Launcher::new(program).unwrap();
    let mut rng = Rng::with_seed(0);
    let mut play = |_| {
        let mut execution =
            Execution::start(&mut launcher, Setup::default(), LIMITS).unwrap();
        let mut time_outs = time_outs;
        // Each task has a rank, and now and then one gets a new one.
        let mut ranks = BTreeMap::new();
        let odds_of_change = 2 << rng.u8(..4);
        while !execution.is_over() {
            let mut steps = possible(&execution.state, time_outs);
            rng.shuffle(&mut steps);
            if rng.u8(..odds_of_change) == 0 {
                ranks.remove(&steps[0].0.task);
            }
            let mut rank = |step: Step| {
                *ranks.entry(step.task).or_insert_with(|| rng.u32(..))
            };
            let (step, cost) =
                steps.into_iter().min_by_key(|it| rank(it.0)).unwrap();
            time_outs -= cost;
            execution.take(step).unwrap();
        }
        outcome(execution)
    };
    (0..runs).map(&mut play).collect()
}

/// The outcomes of every order of every stop, or `None` if that takes more than
/// `most_runs`. It goes on from each state only once.
pub fn in_every_order(
    program: &Program,
    time_outs: usize,
    most_runs: usize,
) -> Option<Outcomes> {
    let mut launcher = Launcher::new(program).unwrap();
    let mut outcomes = Outcomes::new();
    let mut visited = HashSet::new();
    let start = History { time_outs, ..History::default() };
    // The steps to a state, its history, and a step that is still to be taken.
    let mut to_do = vec![(vec![], start, None)];
    for _ in 0..most_runs {
        let Some((prefix, mut history, mut next)) = to_do.pop() else {
            return Some(outcomes);
        };
        let setup = Setup { is_traced: true, prefix, ..Setup::default() };
        let mut execution =
            Execution::start(&mut launcher, setup, LIMITS).unwrap();
        loop {
            if let Some(step) = next {
                history.take(step, &mut execution);
            }
            if execution.is_over() {
                outcomes.insert(outcome(execution));
                break;
            }
            if !visited.insert(history.clone()) {
                break;
            }
            let mut steps = possible(&execution.state, history.time_outs);
            next = steps.pop();
            let path = execution.steps();
            to_do.extend(
                steps
                    .into_iter()
                    .map(|it| (path.to_vec(), history.clone(), Some(it))),
            );
        }
    }
    None
}

/// Two runs are in the same state if each task and object has had the same things
/// happen to it, in the same order, and at the same points of its own code.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct History {
    hashes: BTreeMap<String, u64>,
    time_outs: usize,
}

impl History {
    fn take(&mut self, (step, cost): (Step, usize), execution: &mut Execution) {
        let offer = execution.state.offer(step).unwrap().clone();
        let name = execution.names.task(step.task).to_owned();
        let known_rows = execution.trace().unwrap().rows.len();
        execution.take(step).unwrap();
        self.time_outs -= cost;
        self.add(&name, (step.choice, offer.action, offer.time));
        let trace = execution.trace().unwrap();
        for row in &trace.rows[known_rows..] {
            let names = [Some(row.column), row.other]
                .map(|it| it.map(|it| &trace.columns[it].name));
            for name in names.into_iter().flatten() {
                self.add(name, (names, trace.sentence(row), row.time));
            }
        }
    }

    fn add(&mut self, name: &str, event: impl Hash) {
        let hash = self.hashes.entry(name.to_owned()).or_default();
        let mut hasher = DefaultHasher::new();
        (*hash, event).hash(&mut hasher);
        *hash = hasher.finish();
    }
}

/// Each step that can be taken, and how many early time-outs it costs.
fn possible(state: &State, time_outs: usize) -> Vec<(Step, usize)> {
    let cost = |offer: &Offer| {
        let could_come_first = |other: &Offer| match other.action {
            Action::Wake if offer.time == offer.clock => {
                other.time <= offer.time
            }
            Action::Wake | Action::GiveUp | Action::Interrupt => {
                other.time < offer.time
            }
            _ => true,
        };
        let gives_up =
            matches!(offer.action, Action::GiveUp | Action::Interrupt);
        usize::from(gives_up && state.enabled().any(could_come_first))
    };
    let steps = state.enabled().map(|offer| (offer.step, cost(offer)));
    steps.filter(|&(_, cost)| cost <= time_outs).collect()
}

fn outcome(execution: Execution) -> String {
    let run = execution.finish().unwrap();
    match run.ending.unwrap() {
        Ending::Well => run.output,
        Ending::Deadlock(_) => DEADLOCK.into(),
        other => panic!("{other}"),
    }
}
