//! What the runs of a program have shown, and the verdict that follows.

use std::collections::BTreeSet;

use super::counterexample::Counterexample;
use super::dpor::BoundsMet;
use super::execution::{Ending, Run};
use super::schedule::Schedule;
use super::suspects::Suspicion;

/// No more outputs are kept once there are this many, or this many bytes.
const MOST_OUTPUTS: usize = 1000;
const MOST_OUTPUT_BYTES: usize = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Ok,
    Deadlock,
    Failure,
    Inconclusive,
}

#[derive(Default)]
pub struct Exploration {
    /// How often the program was started.
    pub runs: usize,
    /// How many schedules that differ the search has followed to their end.
    pub schedules: usize,
    /// How many more runs the search knows that it needs.
    pub runs_left: usize,
    /// Of the runs that ended well.
    pub outputs: BTreeSet<String>,
    pub has_more_outputs: bool,
    pub failure: Option<Counterexample>,
    /// The search has tried every schedule within its bounds.
    pub is_complete: bool,
    pub bounds_met: BoundsMet,
    /// A task that can give up and try again for as long as a run lasts.
    pub retrier: Option<String>,
    pub used_seed: bool,
    pub has_diverged: bool,

    /// How the first run was cut that showed that the program may never end.
    pub first_cut: Option<Ending>,
    /// The depth to which the search of such a program is complete.
    pub covered: Option<usize>,
    /// How many of its long runs had no suspect.
    pub long_runs: usize,
    pub suspicion: Option<Suspicion>,
}

impl Exploration {
    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            Some(Counterexample { ending: Ending::Deadlock(_), .. }) => {
                Verdict::Deadlock
            }
            Some(_) => Verdict::Failure,
            None if self.is_complete
                && !self.used_seed
                && !self.has_diverged =>
            {
                Verdict::Ok
            }
            None => Verdict::Inconclusive,
        }
    }

    /// That of the failure, or else of the suspects.
    pub fn schedule(&self) -> Option<&Schedule> {
        let failure = self.failure.as_ref().map(|it| &it.schedule);
        failure.or(self.suspicion.as_ref().map(|it| &it.schedule))
    }

    pub(super) fn add(&mut self, run: &Run) {
        self.used_seed |= run.used_seed;
        self.has_diverged |= run.has_diverged;
        if run.ending == Some(Ending::Well)
            && !self.outputs.contains(&run.output)
        {
            let bytes: usize = self.outputs.iter().map(String::len).sum();
            if self.outputs.len() < MOST_OUTPUTS && bytes < MOST_OUTPUT_BYTES {
                self.outputs.insert(run.output.clone());
            } else {
                self.has_more_outputs = true;
            }
        }
    }
}
