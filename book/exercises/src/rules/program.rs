//! An answer that is a program of its own. The adapter behind `--program`
//! reports one that crashes or hangs.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry::{Occupied, Vacant};

use lamport_rendezvous::lab::{
    Learner, Outcome, Program, Report, Trouble, printable,
};

use super::search::{check, conclude, livelock};
use super::watched::Watched;
use crate::Rejection::{self, NoAnswer};

/// No site of the judge's systems asks more often.
const MOST_REQUESTS: u8 = 3;

/// In one system. Several times what a right answer has: a program's moves are
/// slow, and one with no `state` line would keep its author waiting for long.
const MAX_STATES: usize = 500_000;

pub struct Examined {
    program: Program,
    /// By the number of sites, so that systems of one size share their moves.
    learners: BTreeMap<usize, Learner>,
}

impl Examined {
    pub fn new(program: Program) -> Self {
        Self { program, learners: BTreeMap::new() }
    }

    /// Returns the number of states.
    pub fn explore(
        &mut self,
        per_peer: usize,
        requests: &[u8],
    ) -> Result<usize, Rejection> {
        let n = requests.len();
        let learner = match self.learners.entry(n) {
            Occupied(known) => known.into_mut(),
            Vacant(new) => {
                let most = vec![MOST_REQUESTS; n];
                new.insert(Learner::start(&self.program, &most, None)?)
            }
        };
        let mut me = 0;
        let world = learner.world(|site| {
            me += 1;
            Watched::new(site, me, n, per_peer)
        });
        let mut check = check(&world, requests);
        check.depth_first = false;
        check.max_states = MAX_STATES;
        let report = check.run(|_| ());
        match report.outcome {
            Outcome::Ok => return Ok(report.states),
            Outcome::Inconclusive => {
                return Err(NoAnswer(format!(
                    "With requests {requests:?} there are over {MAX_STATES} \
                     states. Write a `state` line in\neach answer, and keep out \
                     of it what the site no longer needs."
                )));
            }
            _ => {}
        }
        let reject = |report: Report| {
            let mut trace = learner.vouch_for(&report.outcome)?.into_iter();
            conclude(report, world.clone(), requests, |_| {
                let state = trace.next().and_then(|event| event.site.state);
                state
                    .map_or("(no `state` line)".into(), |text| printable(&text))
            })
        };
        // Told first, as a second search may make the program break down.
        let rejection = reject(report.clone());
        livelock(&report, world.clone(), requests, |_| ())
            .map_or(rejection, reject)
    }

    /// Tests the `state` lines, on which the searches relied.
    pub fn spot_check(&self) -> Result<(), Rejection> {
        for learner in self.learners.values() {
            learner.vouch_for(&Outcome::Ok)?;
        }
        Ok(())
    }
}

impl From<Trouble> for Rejection {
    fn from(trouble: Trouble) -> Self {
        Self::Unreadable(trouble.to_string())
    }
}
