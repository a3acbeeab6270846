//! A plain search that shares nothing with `lamport check` but the rules and
//! the world.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use lamport_rendezvous::lab::{Entry, Step, World};
use lamport_rendezvous::protocol::Rules;

/// A world, with whatever a claim needs to remember of its past.
pub trait State: Clone + Hash {
    fn steps(&self) -> Vec<Step>;
    fn play(&mut self, step: Step);

    fn after(&self, step: Step) -> Self {
        let mut next = self.clone();
        next.play(step);
        next
    }
}

impl<R: Rules + Clone + Hash> State for World<R> {
    fn steps(&self) -> Vec<Step> {
        World::steps(self)
    }

    fn play(&mut self, step: Step) {
        self.take(step).unwrap();
    }
}

/// Visits each state in which site i has asked at most `requests[i - 1]`
/// times. Returns how many there are, or `None` once `holds` is false.
pub fn search<S: State>(
    start: S,
    requests: &[u8],
    mut holds: impl FnMut(&S) -> bool,
) -> Option<usize> {
    // Only fingerprints are kept. A collision would show in the state counts.
    let mut seen = HashSet::new();
    let mut stack = vec![(start, requests.to_vec())];
    while let Some(node) = stack.pop() {
        let mut hasher = DefaultHasher::new();
        node.hash(&mut hasher);
        if !seen.insert(hasher.finish()) {
            continue;
        }
        let (state, left) = node;
        if !holds(&state) {
            return None;
        }
        for step in state.steps() {
            let asks = u8::from(step.entry == Entry::Demande);
            if let Some(rest) = left[step.site - 1].checked_sub(asks) {
                let mut left = left.clone();
                left[step.site - 1] = rest;
                stack.push((state.after(step), left));
            }
        }
    }
    Some(seen.len())
}
