//! What a program can do, found with no part of the search: no footprints, no
//! shortcuts, and no rule of its for when a time-out is early.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::iter;
use std::process::Command;

use fastrand::Rng;
use lamport_rendezvous::explorer::Kind::{
    Aborted, Await, Call, Count, Requeue, Status, Trigger, Withdraw,
};
use lamport_rendezvous::explorer::protocol::{
    Action, Choice, Doing, Offer, Setup, State, Step,
};
use lamport_rendezvous::explorer::{
    Ending, Execution, Launcher, Limits, Program, Trace,
};
use support::process::run;

use crate::program;

/// What runs have printed, and this for a deadlock.
pub type Outcomes = BTreeSet<String>;
pub const DEADLOCK: &str = "deadlock\n";

const LIMITS: Limits = Limits { max_steps: 2000, deadline: None };

/// A step, and how many early time-outs it costs.
#[derive(Clone, Copy)]
struct Move {
    step: Step,
    time_outs: usize,
}

/// The outcomes of a script on real threads, which stall at random.
pub fn on_real_threads(script: &str, runs: usize) -> Outcomes {
    let Program { words, .. } = program(&format!("stalled {script} {runs}"));
    let printed = run(Command::new(&words[0]).args(&words[1..]), b"").success();
    printed.split_inclusive('\n').map(Into::into).collect()
}

/// The outcomes of one order of the stops after another, drawn at random from
/// those that `in_every_order` tries.
pub fn in_random_orders(
    program: &Program,
    time_outs: usize,
) -> impl Iterator<Item = String> + use<> {
    let mut launcher = Launcher::new(program).unwrap();
    let mut rng = Rng::with_seed(0);
    // A rare outcome often lies near another, so half of the orders begin as the
    // latest with some outcome did.
    let mut latest: BTreeMap<String, Vec<Move>> = BTreeMap::new();
    iter::repeat_with(move || {
        let mut order = match rng.choice(latest.values()) {
            Some(earlier) if rng.bool() => {
                earlier[..rng.usize(..earlier.len())].to_vec()
            }
            _ => vec![],
        };
        let prefix = order.iter().map(|it| it.step).collect();
        let setup = Setup { prefix, ..Setup::default() };
        let mut execution =
            Execution::start(&mut launcher, setup, LIMITS).unwrap();
        // Each task has a rank, and now and then one gets a new one. Its early
        // time-outs have their own, or the first calls would always use them up.
        let key = |it: &Move| (it.step.task, it.time_outs);
        let mut ranks = BTreeMap::new();
        let odds_of_change = 2 << rng.u8(..4);
        while !execution.is_over() {
            let spent: usize = order.iter().map(|it| it.time_outs).sum();
            let mut moves = possible(&execution.state, time_outs - spent);
            rng.shuffle(&mut moves);
            if rng.u8(..odds_of_change) == 0 {
                ranks.remove(&key(&moves[0]));
            }
            let rank = |it: &Move| {
                *ranks.entry(key(it)).or_insert_with(|| rng.u32(..))
            };
            let next = moves.into_iter().min_by_key(rank).unwrap();
            execution.take(next.step).unwrap();
            order.push(next);
        }
        let outcome = outcome(execution);
        latest.insert(outcome.clone(), order);
        outcome
    })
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
            if !visited.insert(history.at(&execution.state)) {
                break;
            }
            let mut steps = possible(&execution.state, history.time_outs);
            next = steps.pop();
            let path = execution.taken();
            to_do.extend(
                steps
                    .into_iter()
                    .map(|it| (path.to_vec(), history.clone(), Some(it))),
            );
        }
    }
    None
}

/// Two runs are in the same state if the same things have happened to each task,
/// queue and object, in the same order, and the same steps are on offer.
#[derive(Clone, Default, Hash)]
struct History {
    /// By name, a hash of what has happened to each.
    past: BTreeMap<String, u64>,
    /// How many steps each task has taken since the last in which it had a row.
    silent_steps: BTreeMap<String, usize>,
    time_outs: usize,
}

impl History {
    fn take(
        &mut self,
        Move { step, time_outs }: Move,
        execution: &mut Execution,
    ) {
        let task = execution.names.task(step.task).to_owned();
        let known_rows = execution.trace().unwrap().rows.len();
        execution.take(step).unwrap();
        self.time_outs -= time_outs;
        *self.silent_steps.entry(task.clone()).or_default() += 1;
        // No row says which of two time limits has come.
        if step.choice != Choice::Go {
            self.add(&task, step.choice);
        }

        let Trace { columns, rows } = execution.trace().unwrap();
        // Once a server has its call, it is all one whether it had to wait for it.
        for row in rows[known_rows..].iter().filter(|it| it.kind != Await) {
            let who = &columns[row.column].name;
            let whom = row.other.map(|it| &columns[it]);
            // What comes of these depends on the very stop that a task is at.
            let stop = match row.kind {
                Status => self.stop_of(&whom.unwrap().name),
                Aborted | Trigger => self.stop_of(who),
                _ => 0,
            };
            // No row says when a call has got into an object's queue.
            let is_at_object = whom.is_some_and(|it| it.is_object);
            let is_queued =
                |it: &Option<Doing>| is_at_object && *it == Some(Doing::Queued);
            let queued =
                columns.iter().zip(&*row.doing).filter(|(_, it)| is_queued(it));
            let queued = hash(Vec::from_iter(queued.map(|(it, _)| &it.name)));
            let names = (who, whom.map(|it| &it.name));
            let event =
                (names, row.kind as u8, &row.detail, row.time, stop, queued);
            self.add(who, event);
            match (whom, row.kind) {
                (None, _) | (_, Count | Status) => {}
                (Some(server), Call | Requeue | Withdraw) if !is_at_object => {
                    self.add(&format!("queues of {}", server.name), event)
                }
                (Some(other), _) => self.add(&other.name, event),
            }
            if *who == task {
                self.silent_steps.remove(who);
            }
        }
    }

    fn add(&mut self, name: &str, event: impl Hash) {
        let past = self.past.entry(name.to_owned()).or_default();
        *past = hash((*past, event));
    }

    fn stop_of(&self, task: &str) -> u64 {
        hash((self.past.get(task), self.silent_steps.get(task)))
    }

    fn at(&self, state: &State) -> u64 {
        let offers =
            state.offers.iter().map(|it| (it.step, it.action, it.time));
        hash((self, Vec::from_iter(offers), &state.accepting, &state.closed))
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// With that many early time-outs left.
fn possible(state: &State, time_outs: usize) -> Vec<Move> {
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
    let moves =
        state.enabled().map(|it| Move { step: it.step, time_outs: cost(it) });
    moves.filter(|it| it.time_outs <= time_outs).collect()
}

fn outcome(execution: Execution) -> String {
    let run = execution.finish().unwrap();
    match run.ending.unwrap() {
        Ending::Well => run.output,
        Ending::Deadlock(_) => DEADLOCK.into(),
        other => panic!("{other}"),
    }
}
