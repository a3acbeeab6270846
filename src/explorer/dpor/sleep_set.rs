//! The steps that need not be taken next, because an earlier run has taken them
//! at this point or before it, and nothing that conflicts has happened since.

use std::sync::Arc;

use super::bounds::Allowed;
use super::history::{Transition, conflict};

#[derive(Clone, Default)]
pub struct SleepSet(Vec<Arc<Transition>>);

impl SleepSet {
    pub fn add(&mut self, tried: Arc<Transition>) {
        self.0.push(tried);
    }

    /// To give up for free leaves more time-outs for later than to give up early,
    /// so a run that did the second does not stand for one that does the first.
    pub fn has(&self, next: &Allowed) -> bool {
        let mut tried = self.0.iter().map(|it| it.taken);
        tried.any(|it| it.step == next.step && (it.is_free || !next.is_free))
    }

    pub fn wake_by(&mut self, taken: &Transition) {
        self.0.retain(|it| !conflict(&it.footprint, &taken.footprint));
    }
}
