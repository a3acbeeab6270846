//! When a run that goes on is cut.

use std::time::Instant;

use super::ending::Cause;
use crate::rendezvous::control::protocol::State;

/// The steps that are not counted must not go on for ever either. A run may take
/// this many for each that `max_steps` allows.
const UNCOUNTED_STEPS: usize = 100;

/// A program may handle the failure of a master's body, once the master has
/// returned it. If a run is cut this many steps later, or half a run later, and
/// the master has not returned, the failure is reported as unhandled.
const STEPS_TO_RETURN_FAILURE: usize = 500;

/// A run is cut at either.
#[derive(Clone, Copy)]
pub struct Limits {
    pub max_steps: usize,
    pub deadline: Option<Instant>,
}

impl Limits {
    pub fn has_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    /// The limit that a run has come to, after taking so many steps of any kind.
    pub(super) fn reached(&self, state: &State, taken: usize) -> Option<Cause> {
        // A run is not cut in the middle of a statement.
        let is_unfinished =
            state.offers.iter().any(|it| it.action.is_rest_of_statement());
        if state.steps >= self.max_steps && !is_unfinished
            || taken / UNCOUNTED_STEPS > self.max_steps
        {
            Some(Cause::Steps)
        } else if !self.has_time() {
            Some(Cause::Time)
        } else {
            None
        }
    }

    pub(super) fn steps_to_return_failure(&self) -> usize {
        STEPS_TO_RETURN_FAILURE.min(self.max_steps / 2)
    }
}
