//! A call's way: to a waiting task, into a queue, or back to its caller.

use std::mem::take;
use std::sync::Arc;

use super::Kernel;
use super::records::*;
use crate::rendezvous::control::protocol::{Access, Event, Resource};
use crate::rendezvous::error::Error;
use crate::rendezvous::ids::*;

impl Kernel {
    pub fn declare_entry(&mut self, name: &str) -> EntryId {
        self.entries.insert(EntryRecord {
            name: name.to_owned(),
            owner: None,
            is_closed: false,
            queue: [].into(),
        })
    }

    pub(super) fn adopt(&mut self, entries: &[EntryId], owner: Owner) {
        for &entry in entries {
            self.entries[entry].owner = Some(owner);
        }
    }

    pub fn forget_entry(&mut self, entry: EntryId) {
        if self.stepping.is_none() {
            self.entries.remove(entry);
        }
    }

    pub fn entry_name(&self, entry: EntryId) -> &str {
        &self.entries[entry].name
    }

    pub fn count(&self, entry: EntryId) -> usize {
        self.entries[entry].queue.len()
    }

    /// The same for anybody but the protected object that has the entry.
    pub fn read_count(&mut self, entry: EntryId) -> usize {
        let count = self.count(entry);
        self.read_queue(entry);
        self.label_owner(entry);
        self.note(Event::Counted { entry, count });
        count
    }

    pub fn new_call(
        &mut self,
        caller: TaskId,
        timer: Timer,
        is_deferred: bool,
    ) -> CallId {
        self.tasks[caller].calls.push(self.calls.next_id());
        self.calls.insert(CallRecord {
            caller,
            entry: None,
            depth: self.tasks[caller].parts.len(),
            is_deferred,
            timer,
            may_withdraw: true,
            has_waited: false,
            doom: None,
            stage: Stage::Moving,
        })
    }

    /// A protected object's barriers are your code, so a call for one is
    /// handed back, to be offered to it outside the lock.
    // ANCHOR: deliver
    pub fn deliver(
        &mut self,
        call: Call,
        entry: EntryId,
    ) -> Option<(Arc<dyn Object>, Call)> {
        self.note_arrival(call.id, entry);
        match self.entries[entry].open_owner() {
            _ if self.is_aborted(call.id) => self.withdraw(call),
            Some(Owner::Task(task)) => match self.waits_at(task, entry) {
                Some(open) => {
                    let chosen = self.meet(task, open, call);
                    self.end_select(task, Ok(chosen));
                }
                None if self.is_impatient(call.id) => self.withdraw(call),
                None => self.enqueue(call, entry),
            },
            Some(Owner::Object(id)) => return Some((self.object(id), call)),
            None => self.refuse(call, self.ended(entry)),
        }
        None
    }
    // ANCHOR_END: deliver

    pub fn enqueue(&mut self, call: Call, entry: EntryId) {
        let id = call.id;
        if !self.is_open(entry) {
            return self.refuse(call, self.ended(entry));
        }
        self.touch_queue(entry, Access::Write);
        self.entries[entry].queue.push_back(call);
        match self.entries[entry].owner {
            Some(Owner::Object(object)) => self.unsettle(id, entry, object),
            _ => self.set_stage(id, Stage::Queued(entry)),
        }
    }

    /// Takes the oldest call, which from now on cannot be withdrawn.
    pub fn dequeue(&mut self, entry: EntryId) -> Option<Call> {
        let call = self.entries[entry].queue.pop_front()?;
        self.touch_queue(entry, Access::Write);
        self.set_stage(call.id, Stage::Moving);
        Some(call)
    }

    /// A body has passed its call on, and is about to deliver it.
    pub fn requeue(&mut self, call: CallId, may_withdraw: bool) {
        self.calls[call].may_withdraw = may_withdraw;
        self.set_stage(call, Stage::Moving);
    }

    /// Every call ends here, once.
    pub fn answer(&mut self, call: CallId, answer: Answer) {
        self.note_answer(call, &answer);
        self.set_stage(call, Stage::Answered(answer));
        self.fire_if_trigger(call);
    }

    pub fn refuse(&mut self, Call { id, arguments }: Call, error: Error) {
        self.answer(id, Answer::Refused { error, arguments });
    }

    /// Its body has failed. If the server must end, its caller need not.
    pub fn fail_call(&mut self, id: CallId, error: Error) {
        let error = match self.calls[id].stage {
            Stage::Held { entry, .. } if error.is_ending() => self.ended(entry),
            _ => error,
        };
        self.refuse(Call { id, arguments: Box::new(()) }, error);
    }

    /// Returns the answer, or leaves the caller waiting for it.
    pub fn await_answer(&mut self, id: CallId, place: Place) -> Option<Answer> {
        let CallRecord { caller, ref stage, .. } = self.calls[id];
        if !matches!(stage, Stage::Answered(_)) {
            self.block(caller, State::Calling(id), place);
            return None;
        }
        self.tasks[caller].calls.retain(|&call| call != id);
        match self.calls.remove(id).stage {
            Stage::Answered(answer) => Some(answer),
            _ => unreachable!("it is answered"),
        }
    }

    pub(super) fn set_stage(&mut self, id: CallId, stage: Stage) {
        self.write(Resource::Task { task: self.calls[id].caller });
        if matches!(stage, Stage::Queued(_) | Stage::Held { .. }) {
            self.touch(Resource::Waits, Access::Update);
        }
        let call = &mut self.calls[id];
        call.has_waited |=
            matches!(stage, Stage::Queued(_)) && call.may_withdraw;
        let is_answered = matches!(stage, Stage::Answered(_));
        call.stage = stage;
        let CallRecord { caller, has_waited, .. } = *call;
        match self.tasks[caller].state {
            State::Calling(awaited) if awaited == id && is_answered => {
                self.wake(caller)
            }
            State::Triggering(awaited)
                if awaited == id && (is_answered || has_waited) =>
            {
                self.wake(caller)
            }
            _ => self.recount(caller),
        }
    }

    /// Whether the call will get further with no task's help.
    pub(super) fn is_under_way(&self, call: CallId) -> bool {
        let CallRecord { ref stage, may_withdraw, timer, .. } =
            self.calls[call];
        match stage {
            Stage::Queued(_) => may_withdraw && timer != Timer::None,
            Stage::Held { .. } => false,
            _ => true,
        }
    }

    pub(super) fn may_leave_queue(&self, call: CallId) -> bool {
        let CallRecord { ref stage, may_withdraw, .. } = self.calls[call];
        may_withdraw && matches!(stage, Stage::Queued(_) | Stage::Unsettled(_))
    }

    /// Its time is up. If it cannot be withdrawn now, a later `requeue … with
    /// abort` finds it impatient.
    pub fn expire(&mut self, call: CallId) {
        self.calls[call].timer = Timer::Expired;
        self.withdraw_if_impatient(call);
    }

    pub(super) fn is_impatient(&self, id: CallId) -> bool {
        let call = &self.calls[id];
        call.doom.is_some()
            || call.may_withdraw && call.timer == Timer::Expired
            || self.is_aborted(id)
    }

    /// A barrier may read the count, so to leave the queue of a protected
    /// entry takes a protected action (RM 9.5.3).
    pub(super) fn withdraw_if_impatient(&mut self, id: CallId) {
        if let Stage::Queued(entry) = self.calls[id].stage
            && self.is_impatient(id)
        {
            self.touch_queue(entry, Access::Write);
            self.touch_closing(entry, Access::Read);
            if let Some(Owner::Object(object)) = self.entries[entry].owner {
                self.unsettle(id, entry, object);
                self.ring(self.calls[id].caller);
            } else {
                self.withdraw_from(entry, id);
            }
        }
    }

    pub(super) fn withdraw_from(&mut self, entry: EntryId, id: CallId) {
        let queue = &mut self.entries[entry].queue;
        let place = queue.iter().position(|call| call.id == id);
        let call = place.and_then(|place| queue.remove(place));
        self.withdraw(call.expect("it is queued"));
    }

    fn withdraw(&mut self, call: Call) {
        let Call { id, arguments } = call;
        let answer = match self.calls[id].doom.take() {
            Some(error) => Answer::Refused { error, arguments },
            None => Answer::Withdrawn { arguments },
        };
        self.answer(id, answer);
    }

    pub fn refuse_queued(&mut self, entry: EntryId, error: &Error) {
        // One at a time: a refused trigger may withdraw a later call.
        while let Some(call) = self.entries[entry].queue.pop_front() {
            self.refuse(call, error.clone());
        }
    }

    pub fn is_open(&self, entry: EntryId) -> bool {
        !self.entries[entry].is_closed
    }

    /// Queued and later callers get [`Error::Ended`].
    pub fn close(&mut self, entry: EntryId) {
        if self.is_open(entry) {
            self.touch_queue(entry, Access::Write);
            self.touch_closing(entry, Access::Write);
            self.entries[entry].is_closed = true;
            self.refuse_queued(entry, &self.ended(entry));
        }
    }

    pub(super) fn close_entries_of(&mut self, task: TaskId) {
        let entries = take(&mut self.tasks[task].entries);
        entries.iter().for_each(|&entry| self.close(entry));
        self.tasks[task].entries = entries;
    }

    fn ended(&self, entry: EntryId) -> Error {
        Error::Ended(self.entries[entry].name.clone())
    }
}
