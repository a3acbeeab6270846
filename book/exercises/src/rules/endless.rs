//! Finds the schedule that leads to a step with no end. The checker cannot
//! tell us: it is stuck in that step.

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;
use std::sync::Arc;

use lamport_rendezvous::lab::{Entry, Step, Steps, World};
use parking_lot::Mutex;

use super::search::tell;
use super::watched::Watched;
use crate::Rejection;
use crate::watchdog::Running;

/// Whole worlds are large. Past this many, the hang goes without a schedule.
const MAX_WORLDS: usize = 200_000;

pub fn find<R: Steps + Clone + Eq + Hash + Send + 'static>(
    start: World<Watched<R>>,
    requests: &'static [u8],
    variables: impl FnMut(&R) -> String,
) -> Option<Rejection> {
    let trying = Arc::new(Mutex::new(vec![]));
    let (world, note) = (start.clone(), Arc::clone(&trying));
    let search = move || try_all(world, requests, &note);
    let search = Running::start("This step", search);
    let stuck = search.result_while(|| trying.lock().clone()).err()?;
    let mut steps = trying.lock().clone();
    let (number, last) = (steps.len(), steps.pop()?);
    let (story, _) = tell(start, &steps, variables);
    Some(stuck.after(&format!("{story}{number:3}  {last}\n")))
}

/// Breadth first. Each schedule is noted before its last step is taken.
fn try_all<R: Steps + Clone + Eq + Hash>(
    start: World<Watched<R>>,
    requests: &[u8],
    note: &Mutex<Vec<Step>>,
) {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(start, vec![])]);
    while let Some((world, steps)) = queue.pop_front() {
        for step in world.steps() {
            let asked = world.host(step.site).rules.asked;
            let spent = asked == usize::from(requests[step.site - 1]);
            if step.entry == Entry::Demande && spent {
                continue;
            }
            let steps = [&steps[..], &[step]].concat();
            note.lock().clone_from(&steps);
            let mut next = world.clone();
            next.take(step).expect("a possible step");
            if seen.len() < MAX_WORLDS && seen.insert(next.clone()) {
                queue.push_back((next, steps));
            }
        }
    }
}
