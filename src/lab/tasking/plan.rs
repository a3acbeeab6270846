//! What the search must not take for granted in this program.
//!
//! As a rule nobody can tell when a call was queued, when a server came to its
//! accept, or when a woken task went on, so the search tries one order of those.
//! Each field is an exception. A run that shows a new one starts the search again.

use std::collections::BTreeSet;

use super::cast::{Cast, Place};

#[derive(Clone, Default, PartialEq)]
pub struct Plan {
    /// Tasks whose queues can be seen: by a count, a requeue or a trigger.
    pub counted: BTreeSet<String>,
    /// Tasks that can be aborted as they wake, or can end the whole program.
    pub watched: BTreeSet<String>,
    /// Masters whose `terminate` can race with a task from outside.
    pub exposed: BTreeSet<Place>,
    /// An abort or an exit could hide a circle of calls, so none is held back.
    pub counts_all: bool,
    /// Some task can give up, so it matters which delays have ended.
    pub gives_up: bool,
    /// Some task can give up with no time passing.
    pub polls: bool,
}

impl Plan {
    /// Holds no call back, as in an ordinary run.
    pub fn eager() -> Self {
        Self { counts_all: true, ..Self::default() }
    }

    pub(super) fn counts(&self, cast: &Cast, task: usize) -> bool {
        let lane = &cast.lanes[task];
        self.counts_all
            || self.counted.contains(&lane.name)
            || lane.masters.iter().any(|&master| self.exposes(cast, master))
    }

    pub(super) fn exposes(&self, cast: &Cast, master: usize) -> bool {
        self.exposed.contains(&cast.masters[master].place)
    }

    /// Returns whether there was anything new.
    pub(super) fn learn(&mut self, other: &Self) -> bool {
        let before = self.clone();
        self.counted.extend(other.counted.iter().cloned());
        self.watched.extend(other.watched.iter().cloned());
        self.exposed.extend(other.exposed.iter().cloned());
        self.counts_all |= other.counts_all;
        self.gives_up |= other.gives_up;
        self.polls |= other.polls;
        *self != before
    }
}
