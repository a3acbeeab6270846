//! Looks for a request that no schedule grants, in a system with no deadlock.
//! Stateright keeps no edges, so this explores the states a second time.

use std::collections::HashMap;
use std::hash::Hash;
use std::iter::successors;

use stateright::Model;

use super::model::{Schedules, State};
use super::table::Node;
use crate::lab::world::{Entry, Livelock, Step, Steps};
use crate::protocol::SiteId;

/// Every state, in breadth-first order.
pub struct Space<'a, R> {
    model: &'a Schedules<R>,
    states: Vec<State>,
    /// For each state, those that lead to it, the one nearest the start first;
    /// and whether the step is a `demande`.
    sources: Vec<Vec<(u32, bool)>>,
}

impl<'a, R: Steps + Clone + Eq + Hash> Space<'a, R> {
    pub fn of(
        model: &'a Schedules<R>,
        mut progress: impl FnMut(usize),
    ) -> Self {
        let (mut states, mut sources) = (model.init_states(), vec![vec![]]);
        let (mut numbers, mut from) = (HashMap::new(), 0);
        while from < states.len() {
            for (step, next) in model.next_steps(&states[from]) {
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
                    sources.push(vec![]);
                    states.len() - 1
                });
                sources[to].push((from as u32, step.entry == Entry::Demande));
            }
            from += 1;
            progress(from);
        }
        Self { model, states, sources }
    }

    pub fn livelock(&self) -> Option<Livelock> {
        let (doomed, site) = self.first_doomed(true)?;
        let mut steps = self.run_to(doomed);
        let no_return = steps.len();
        let (mut state, mut seen) =
            (self.states[doomed].clone(), HashMap::new());
        while !seen.contains_key(&state) {
            let mut onward = self.model.next_steps(&state).into_iter();
            let next = onward.find(|(step, _)| step.entry != Entry::Demande);
            let (step, next) = next.expect("there is no deadlock");
            seen.insert(std::mem::replace(&mut state, next), steps.len());
            steps.push(step);
        }
        let (inside, loop_start) =
            (self.node(doomed, site).host.inside, seen[&state]);
        Some(Livelock { site, inside, steps, no_return, loop_start })
    }

    /// Fewer requests that end in a livelock, since only one more would help.
    pub fn fewer_requests(&self) -> Option<Vec<u8>> {
        let (doomed, _) = self.first_doomed(false)?;
        let left = |state, site| self.node(state, site).requests_left;
        Some(self.sites().map(|i| left(0, i) - left(doomed, i)).collect())
    }

    /// The state nearest the start in which a site can never be granted.
    fn first_doomed(&self, may_ask: bool) -> Option<(usize, SiteId)> {
        let first_for = |site| {
            let waits = |state| {
                let host = &self.node(state, site).host;
                host.asking && !host.rules.is_granted()
            };
            // Goes backwards from each state in which the site does not wait.
            let mut doomed: Vec<_> =
                (0..self.states.len()).map(waits).collect();
            let mut saved: Vec<_> =
                (0..doomed.len()).filter(|&s| !doomed[s]).collect();
            while let Some(state) = saved.pop() {
                for &(source, asks) in &self.sources[state] {
                    if (may_ask || !asks) && doomed[source as usize] {
                        doomed[source as usize] = false;
                        saved.push(source as usize);
                    }
                }
            }
            Some((doomed.iter().position(|&doomed| doomed)?, site))
        };
        self.sites().filter_map(first_for).min()
    }

    fn run_to(&self, end: usize) -> Vec<Step> {
        let source = |&to: &usize| Some(self.sources[to].first()?.0 as usize);
        let back: Vec<_> = successors(Some(end), source).collect();
        let step = |pair: &[usize]| {
            let mut steps = self.model.next_steps(&self.states[pair[1]]);
            steps.retain(|(_, next)| *next == self.states[pair[0]]);
            steps[0].0
        };
        back.windows(2).rev().map(step).collect()
    }

    fn sites(&self) -> impl Iterator<Item = SiteId> {
        1..=self.states[0].len()
    }

    fn node(&self, state: usize, site: SiteId) -> &Node<R> {
        &self.model.table.nodes[self.states[state][site - 1]]
    }
}
