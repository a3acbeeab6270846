//! Explores every schedule, with Stateright.

mod graph;
mod livelock;
mod model;
mod table;

use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

pub use graph::{Edge, Graph};
use livelock::Space;
use model::{PROPERTY, Schedules};
use stateright::{Checker, Model};
pub use table::Node;

use crate::lab::faults::{Fault, Faulty};
use crate::lab::world::{Host, Outcome, Steps, World};

const FEW_REQUESTS: usize = 12;

/// Given sites 1 to N and whether no message is in flight, is all well?
pub type Invariant<R> = fn(&[&Host<R>], bool) -> bool;

/// A question for the checker.
pub struct Check<R = Faulty> {
    world: World<R>,
    requests: Vec<u8>,
    /// Checked in every state, beside mutual exclusion and deadlock.
    pub invariant: Invariant<R>,
    /// The most distinct states to find.
    pub max_states: usize,
    /// Whether a quick search may go ahead of the one for a shortest failure.
    pub depth_first: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub outcome: Outcome,
    /// The distinct states found.
    pub states: usize,
    /// With [`Outcome::Ok`]: fewer requests, at which there is a livelock.
    pub livelock_at: Option<Vec<u8>>,
}

impl Check {
    /// The listing's algorithm, where site i asks at most `requests[i - 1]`
    /// times.
    pub fn new(requests: &[u8], fault: Option<Fault>) -> Self {
        Self::of(World::start(requests.len(), fault), requests)
    }
}

impl<R: Steps + Clone + Eq + Hash + Send + Sync + 'static> Check<R> {
    /// Starts from a `world` that has taken no step.
    pub fn of(world: World<R>, requests: &[u8]) -> Self {
        let sites = world.hosts.len();
        assert_eq!(sites, requests.len(), "one number of requests per site");
        Self {
            world,
            requests: requests.to_vec(),
            invariant: |_, _| true,
            depth_first: true,
            // Under 2 GiB: a state grows with the number of links.
            max_states: (40_000_000 / (sites * sites)).min(4_000_000),
        }
    }

    /// Tells `progress` the number of states so far, many times a second.
    pub fn run(&self, mut progress: impl FnMut(usize)) -> Report {
        // Depth first is quicker and smaller, and enough to say "ok". But
        // Stateright keeps a whole path for each pending state, so long
        // schedules would fill the memory.
        let requests: usize =
            self.requests.iter().map(|&n| usize::from(n)).sum();
        if self.depth_first && requests <= FEW_REQUESTS {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            let search = Schedules::new(self).checker().threads(cores);
            let report = self.watch(search.spawn_dfs(), &mut progress);
            if let Outcome::Ok | Outcome::Livelock(_) = report.outcome {
                return report;
            }
        }
        // Breadth first on one thread finds a shortest failure, and the same
        // one on every run. It may also find one that the limit hid above.
        let breadth_first = Schedules::new(self).checker().spawn_bfs();
        self.watch(breadth_first, &mut progress)
    }

    /// Stateright's own limit counts duplicates, and is silent when it stops.
    fn watch(
        &self,
        mut search: impl Checker<Schedules<R>>,
        progress: &mut impl FnMut(usize),
    ) -> Report {
        let too_many = |states| states > self.max_states;
        for worker in search.handles() {
            while !worker.is_finished() {
                let states = search.unique_state_count();
                progress(states);
                search.model().stopped.store(too_many(states), Relaxed);
                thread::sleep(Duration::from_millis(2));
            }
            worker.join().expect("the rules do not panic");
        }
        // The search overshoots the limit by a varying amount. Whatever it
        // finds there is ignored, so that the answer does not vary.
        let states = search.unique_state_count();
        let mut livelock_at = None;
        let outcome = if too_many(states) {
            Outcome::Inconclusive
        } else if let Some(path) = search.discovery(PROPERTY) {
            Outcome::Failed(path.into_actions())
        } else if search.model().table.has_loop() {
            let space = Space::of(search.model(), progress);
            let livelock = space.livelock();
            livelock_at = space.fewer_requests().filter(|_| livelock.is_none());
            livelock.map_or(Outcome::Ok, Outcome::Livelock)
        } else {
            // Every schedule ends, so a site that waits in vain is a deadlock.
            Outcome::Ok
        };
        Report { outcome, states: states.min(self.max_states), livelock_at }
    }
}
