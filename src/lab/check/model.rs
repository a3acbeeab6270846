//! A [`World`](crate::lab::world::World) in the form that Stateright explores.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use smallvec::SmallVec;
use stateright::{Model, Property};

use super::table::{Id, Node, Table};
use super::{Check, Invariant};
use crate::lab::world::{Entry, Failure, Pick, Step, Steps, deliverable};

/// A node for each site, then the letters in flight: by link, oldest first.
pub type State = SmallVec<[Id; 14]>;

pub const PROPERTY: &str = "nothing goes wrong";

pub struct Schedules<R> {
    start: State,
    fifo: bool,
    invariant: Invariant<R>,
    pub table: Table<R>,
    /// Once set, no state has a next step, and the search runs dry.
    pub stopped: AtomicBool,
}

impl<R: Steps + Clone + Eq + Hash> Schedules<R> {
    pub fn new(check: &Check<R>) -> Self {
        let table = Table::new();
        let hosts = check.world.hosts.iter().cloned();
        let start = (1..).zip(hosts).zip(&check.requests).map(
            |((site, host), &requests_left)| {
                table.nodes.id(Node { site, host, requests_left })
            },
        );
        Self {
            start: start.collect(),
            fifo: check.world.is_fifo(),
            invariant: check.invariant,
            table,
            stopped: AtomicBool::new(false),
        }
    }

    fn is_sound(&self, state: &State) -> bool {
        let table = &self.table;
        let (nodes, letters) = state.split_at(self.start.len());
        let hosts: SmallVec<[_; 4]> =
            nodes.iter().map(|&node| &table.nodes[node].host).collect();
        let quiet = letters.is_empty();
        Failure::among(hosts.iter().copied(), quiet).is_none()
            && !hosts.iter().any(|host| host.rules.is_broken())
            && (self.invariant)(&hosts, quiet)
    }
}

impl<R: Steps + Clone + Eq + Hash> Model for Schedules<R> {
    type State = State;
    type Action = Step;

    fn init_states(&self) -> Vec<State> {
        vec![self.start.clone()]
    }

    fn actions(&self, state: &State, steps: &mut Vec<Step>) {
        let table = &self.table;
        let (nodes, letters) = state.split_at(self.start.len());
        for &node in nodes {
            let Node { site, ref host, requests_left } = table.nodes[node];
            for entry in Entry::OF_USER {
                let in_bounds = entry != Entry::Demande || requests_left > 0;
                if in_bounds && host.allows(entry).is_ok() {
                    steps.push(Step { site, entry });
                }
            }
        }
        let link = |letter: &Id| table.letters[*letter].link;
        for queue in letters.chunk_by(|a, b| link(a) == link(b)) {
            let (site, from) = link(&queue[0]);
            for skip in deliverable(queue.len(), self.fifo) {
                let entry = Entry::Recoit(Pick { from, skip });
                steps.push(Step { site, entry });
            }
        }
    }

    fn next_state(&self, state: &State, step: Step) -> Option<State> {
        let table = &self.table;
        let (mut next, n) = (State::from_slice(state), self.start.len());
        let entry = step.entry.map(|Pick { from, skip }| {
            let before = |&id: &Id| table.letters[id].link < (step.site, from);
            next.remove(n + next[n..].partition_point(before) + skip)
        });
        let (node, sent) = table.take(state[step.site - 1], entry);
        next[step.site - 1] = node;
        for letter in sent {
            let link = table.letters[letter].link;
            let not_after = |&id: &Id| table.letters[id].link <= link;
            next.insert(n + next[n..].partition_point(not_after), letter);
        }
        Some(next)
    }

    fn within_boundary(&self, _: &State) -> bool {
        !self.stopped.load(Relaxed)
    }

    /// One property for all failures: with several, Stateright lets a later
    /// discovery overwrite the shortest.
    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always(PROPERTY, Self::is_sound)]
    }
}
