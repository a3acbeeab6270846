//! What is left of an execution once it is over.

use super::ending::{Cause, Ending};
use super::findings::Findings;
use crate::explorer::trace::Trace;
use crate::rendezvous::control::protocol::Setup;

#[derive(Default)]
pub struct Run {
    /// How it was set up, with every step that it took as the prefix. So this
    /// plays it again.
    pub setup: Setup,
    /// `None` while it goes on, and if it was left unfinished.
    pub ending: Option<Ending>,
    pub output: String,
    pub findings: Findings,
    pub used_seed: bool,
    /// It may have had more early time-outs than were counted; see `is_doubtful`.
    pub has_doubtful_time_out: bool,
    /// It could not take the steps that an earlier run took.
    pub has_diverged: bool,
    /// Empty unless the run was traced.
    pub trace: Trace,
}

impl Run {
    pub fn has_failed(&self) -> bool {
        self.ending.as_ref().is_some_and(Ending::is_bad)
    }

    /// If it has failed: how to play it again, and how it ends.
    pub fn failure(&self) -> Option<(Setup, Ending)> {
        let ending = self.ending.clone().filter(Ending::is_bad)?;
        Some((self.setup.clone(), ending))
    }

    pub fn is_cut(&self) -> bool {
        matches!(self.ending, Some(Ending::Cut { .. }))
    }

    pub fn is_out_of_time(&self) -> bool {
        self.is_cut_by(Cause::Time)
    }

    pub fn is_cut_by(&self, limit: Cause) -> bool {
        matches!(self.ending, Some(Ending::Cut { cause, .. }) if cause == limit)
    }
}
