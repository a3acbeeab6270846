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

    /// An early time-out uses up the bound, and a due one does not. So a run that
    /// has taken it early does not cover taking it when it is due.
    pub fn has(&self, next: &Allowed) -> bool {
        let mut tried = self.0.iter().map(|it| it.taken);
        tried.any(|it| {
            it.step == next.step
                && (it.is_due_time_out || !next.is_due_time_out)
        })
    }

    pub fn wake_by(&mut self, taken: &Transition) {
        self.0.retain(|it| !conflict(&it.footprint, &taken.footprint));
    }
}
