//! How a task is brought to its end, by an abort or by a deadlock.
//!
//! The task is told once, by an error, which it should pass on. If it swallows
//! the error instead, it is unwound.
//!
//! While the error is passed on, destructors run, and Ada defers an abort in
//! those (RM 9.8). Nothing tells a destructor's call from that of a task which
//! has swallowed the error. So the calls of a task that has been told are made,
//! until it comes back to where it was told, or has made very many.

use std::thread;

use super::current::{Current, current, is_in_action};
use super::error::Error;
use super::kernel::{Place, with_kernel};
use super::panics::insist;

/// The most calls and protected actions that an abort waits for.
const MOST_DEFERRALS: usize = 100;

impl Current {
    /// What Ada calls an abort completion point: the end of each wait.
    pub fn heed_abort(&self, place: Place) -> Result<(), Error> {
        self.stop_after_wait();
        match self.hear_of_abort(place) {
            None => Ok(()),
            Some(false) => Err(Error::Aborted),
            Some(true) => Err(insist(Error::Aborted)),
        }
    }

    /// If the task is aborted: whether it has been told so before.
    pub fn hear_of_abort(&self, place: Place) -> Option<bool> {
        if !self.is_alert() {
            return None;
        }
        with_kernel(|k| {
            k.fire_delays(self.id);
            k.tell_of_abort(self.id, place)
        })
    }

    /// For a statement that ends by passing on its body's [`Error::Aborted`],
    /// and so cannot tell by then whether the task has ignored an earlier one.
    pub fn insist_on_abort(&self) -> Result<(), Error> {
        match self.told_of_abort_at() {
            Some(_) => Err(insist(Error::Aborted)),
            None => Ok(()),
        }
    }

    /// Whether a call here may be a destructor's, and so is made in any case.
    pub fn defers_abort(&self, place: Place) -> bool {
        thread::panicking()
            || self.told_of_abort_at().is_some_and(|it| it != place)
    }

    /// The task has made such a call, or such a protected action.
    pub fn count_deferral(&self, place: Place) {
        if self.is_alert()
            && with_kernel(|k| k.defer_abort(self.id)) > Some(MOST_DEFERRALS)
        {
            self.hear_of_abort(place);
            insist(Error::Aborted);
        }
    }

    fn told_of_abort_at(&self) -> Option<Place> {
        if self.is_alert() {
            with_kernel(|k| k.told_of_abort_at(self.id))
        } else {
            None
        }
    }

    /// Passes on the end of a wait. A task that has swallowed a deadlock, and
    /// runs into one at the same place, is unwound with the first report.
    pub fn heed_deadlock<T>(
        &self,
        place: Place,
        result: Result<T, Error>,
    ) -> Result<T, Error> {
        if let Err(deadlock @ Error::Deadlock(_)) = &result {
            let earlier = self
                .deadlocks
                .borrow()
                .iter()
                .find(|it| it.0 == place)
                .cloned();
            match earlier {
                Some((_, first)) => return Err(insist(first)),
                None => {
                    self.deadlocks.borrow_mut().push((place, deadlock.clone()))
                }
            }
        }
        result
    }
}

/// As in GNAT, an abort also takes effect at the end of a protected action.
/// That returns no `Result`, so the task is unwound.
pub fn heed_abort_after_action(place: Place) {
    let Some(me) = current().filter(|me| me.is_alert() && !is_in_action())
    else {
        return;
    };
    with_kernel(|k| k.fire_delays(me.id));
    // A rendezvous that has begun is finished first.
    if me.defers_abort(place) || me.accepts.get() > 0 {
        me.count_deferral(place);
    } else if me.hear_of_abort(place).is_some() {
        insist(Error::Aborted);
    }
}
