//! A call's way: to a waiting task, into a queue, or back to its caller.

use std::mem::take;
use std::sync::Arc;

use super::{Call, EntryId, Kernel, News, Owner, State, TaskId, Timer};
use crate::rendezvous::Error;
use crate::rendezvous::action::Object;

impl Kernel {
    /// A protected object's barriers are your code, so a call for one is
    /// handed back, to be offered to it outside the lock.
    // ANCHOR: deliver
    pub fn deliver(
        &mut self,
        call: Call,
        entry: EntryId,
    ) -> Option<(Arc<Object>, Call)> {
        match self.entries[entry].owner {
            Owner::NotStarted => self.enqueue(call, entry),
            Owner::Task(task) => match self.waits_at(task, entry) {
                Some(open) => {
                    let chosen = self.meet(task, open, call);
                    self.wake(task, Ok(chosen));
                }
                None => self.enqueue(call, entry),
            },
            _ => match self.object_of(entry) {
                Some(object) => return Some((object, call)),
                None => self.refuse(call, self.ended(entry)),
            },
        }
        None
    }
    // ANCHOR_END: deliver

    pub fn object_of(&self, entry: EntryId) -> Option<Arc<Object>> {
        match &self.entries[entry].owner {
            Owner::Protected(object) => object.upgrade(),
            _ => None,
        }
    }

    pub fn is_impatient(&self, call: &Call) -> bool {
        call.may_withdraw && self.tasks[call.caller].timer == Timer::Expired
    }

    pub fn enqueue(&mut self, call: Call, entry: EntryId) {
        let Call { caller, may_withdraw, .. } = call;
        if self.is_impatient(&call) {
            return self.wake(caller, Ok(News::Withdrawn(call.arguments)));
        }
        self.entries[entry].queue.push_back(call);
        let settled = !matches!(self.entries[entry].owner, Owner::Protected(_));
        self.block(caller, State::Queued { entry, may_withdraw, settled });
    }

    /// A protected action is over, so the calls that it queued really wait.
    pub fn settle(&mut self, entry: EntryId) {
        for place in (0..self.entries[entry].queue.len()).rev() {
            // A deadlock may have emptied the queue meanwhile.
            let Some(call) = self.entries[entry].queue.get(place) else {
                return;
            };
            let Call { caller, may_withdraw, .. } = *call;
            if matches!(
                self.tasks[caller].state,
                State::Queued { settled: true, .. }
            ) {
                return;
            }
            self.block(
                caller,
                State::Queued { entry, may_withdraw, settled: true },
            );
        }
    }

    /// Takes the oldest call, which from now on cannot be withdrawn.
    pub fn dequeue(&mut self, entry: EntryId) -> Option<Call> {
        let call = self.entries[entry].queue.pop_front()?;
        self.tasks[call.caller].state = State::Running;
        Some(call)
    }

    /// The entry that the caller is queued on, if it may leave that queue.
    pub fn may_leave(&self, caller: TaskId) -> Option<EntryId> {
        match self.tasks[caller].state {
            State::Queued { entry, may_withdraw: true, .. } => Some(entry),
            _ => None,
        }
    }

    pub fn withdraw(&mut self, caller: TaskId) {
        if let Some(entry) = self.may_leave(caller) {
            let call = self.unqueue(caller, entry);
            self.wake(caller, Ok(News::Withdrawn(call.arguments)));
        }
    }

    pub(super) fn unqueue(&mut self, caller: TaskId, entry: EntryId) -> Call {
        let queue = &mut self.entries[entry].queue;
        let place = queue.iter().position(|call| call.caller == caller);
        place.and_then(|place| queue.remove(place)).expect("it is queued")
    }

    pub fn refuse(&mut self, call: Call, error: Error) {
        self.to_drop.push(call.arguments);
        self.wake(call.caller, Err(error));
    }

    pub fn refuse_queued(&mut self, entry: EntryId, error: &Error) {
        for call in take(&mut self.entries[entry].queue) {
            self.refuse(call, error.clone());
        }
    }

    /// Queued and later callers get [`Error::Ended`].
    pub fn close(&mut self, entry: EntryId) {
        self.entries[entry].owner = Owner::Ended;
        self.refuse_queued(entry, &self.ended(entry));
    }

    pub fn ended(&self, entry: EntryId) -> Error {
        Error::Ended(self.entries[entry].name.clone())
    }
}
