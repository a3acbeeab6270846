//! `abort`, and the abortable part of `select … then abort`. Both only mark a
//! task and end its wait; the task leaves by itself (RM 9.8).

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use super::Kernel;
use super::records::*;
use crate::rendezvous::control::protocol::{Event, Resource};
use crate::rendezvous::deadline::Deadline;
use crate::rendezvous::error::Error;
use crate::rendezvous::ids::*;

impl Kernel {
    /// Returns the objects whose queues an aborted task is still in.
    pub fn abort_task(
        &mut self,
        me: TaskId,
        task: TaskId,
    ) -> Vec<Arc<dyn Object>> {
        self.note(Event::MayInterrupt);
        self.note(Event::Aborts { task });
        if self.tasks[me].abort.is_some() {
            return vec![];
        }
        let hit = self.abort(task, 0);
        hit.into_iter().flat_map(|task| self.objects_to_leave(task)).collect()
    }

    /// Aborts the task from that depth inwards, with the tasks of each master
    /// that it has entered there. Returns them all.
    pub(super) fn abort(&mut self, task: TaskId, depth: usize) -> Vec<TaskId> {
        self.read(Resource::Status { task });
        if self.is_terminated(task) {
            return vec![];
        }
        let TaskRecord { masters, parts, .. } = &self.tasks[task];
        let outside = depth.checked_sub(1).map_or(0, |n| parts[n].masters);
        let mut own = masters[outside..].iter().map(|&m| &self.masters[m]);
        let outermost = own.find(|master| master.body == task);
        let mut hit = Vec::from_iter(
            outermost
                .iter()
                .flat_map(|master| master.dependents.iter().copied()),
        );
        hit.iter().for_each(|&task| self.mark_aborted(task, 0, 0));
        self.mark_aborted(task, depth, outside);
        hit.push(task);
        // All are marked first, so that none takes `terminate` or a refusal.
        hit.iter().for_each(|&task| self.interrupt(task));
        for &task in &hit {
            if self.is_abnormal(task) {
                self.close_entries_of(task);
            }
        }
        hit
    }

    fn mark_aborted(&mut self, task: TaskId, depth: usize, outside: usize) {
        self.touch_waits_of(task);
        self.write(Resource::Task { task });
        if self.tasks[task].abort.is_none_or(|earlier| depth < earlier.depth) {
            let record = &mut self.tasks[task];
            record.abort = Some(Abort { depth, told_at: None, deferrals: 0 });
            record.is_alert.store(true, SeqCst);
            if depth == 0 {
                self.write(Resource::Status { task });
                self.note(Event::Aborted { task });
            }
        }
        for master in self.tasks[task].masters.clone().into_iter().skip(outside)
        {
            if self.masters[master].body == task {
                self.write(Resource::Master { master });
                self.masters[master].is_aborted = true;
            }
        }
    }

    fn interrupt(&mut self, task: TaskId) {
        if matches!(
            self.tasks[task].state,
            State::Selecting(_) | State::Delayed
        ) {
            self.end_select(task, Err(Error::Aborted));
        }
        for call in self.tasks[task].calls.clone() {
            self.withdraw_if_impatient(call);
        }
    }

    /// Whether the call is to leave any queue because its caller is aborted.
    pub(super) fn is_aborted(&self, call: CallId) -> bool {
        let call = &self.calls[call];
        let abort = self.tasks[call.caller].abort;
        call.may_withdraw
            && !call.is_deferred
            && abort.is_some_and(|abort| abort.depth <= call.depth)
    }

    /// Where the task was told that it is aborted, if it has been.
    pub fn told_of_abort_at(&self, task: TaskId) -> Option<Place> {
        self.tasks[task].abort?.told_at
    }

    /// Whether all of the task is aborted, and not only a part.
    pub fn is_abnormal(&self, task: TaskId) -> bool {
        self.tasks[task].abort.is_some_and(|abort| abort.depth == 0)
    }

    /// If the task is aborted: whether it has been told so before.
    pub fn tell_of_abort(
        &mut self,
        task: TaskId,
        place: Place,
    ) -> Option<bool> {
        let abort = self.tasks[task].abort.as_mut()?;
        let was_told = abort.told_at.is_some();
        abort.told_at.get_or_insert(place);
        Some(was_told)
    }

    /// If the task is aborted: how often it has now gone on all the same.
    pub fn defer_abort(&mut self, task: TaskId) -> Option<usize> {
        let abort = self.tasks[task].abort.as_mut()?;
        abort.deferrals += 1;
        Some(abort.deferrals)
    }

    /// Begins the part once the triggering call waits in a queue. Returns false
    /// if the call has its answer instead (RM 9.7.4).
    pub fn await_part(&mut self, id: CallId, place: Place) -> Option<bool> {
        let CallRecord { caller, has_waited, ref stage, .. } = self.calls[id];
        if matches!(stage, Stage::Answered(_)) {
            return Some(false);
        }
        if has_waited {
            self.begin_part(caller, Trigger::Call(id));
        } else {
            self.block(caller, State::Triggering(id), place);
        }
        has_waited.then_some(true)
    }

    pub fn begin_part(&mut self, me: TaskId, trigger: Trigger) {
        let until = match &trigger {
            Trigger::Time(deadline) => {
                deadline.as_virtual().map(|it| it.clock.time)
            }
            _ => None,
        };
        self.note(Event::MayInterrupt);
        self.note(Event::BeganPart { until });
        let task = &mut self.tasks[me];
        task.is_alert.store(true, SeqCst);
        task.parts.push(Part { trigger, masters: task.masters.len() });
    }

    /// Returns whether the trigger came first.
    pub fn end_part(&mut self, me: TaskId) -> bool {
        self.note(Event::LeftPart);
        let task = &mut self.tasks[me];
        task.abort.take_if(|abort| abort.depth == task.parts.len());
        task.parts
            .pop()
            .is_some_and(|part| matches!(part.trigger, Trigger::Fired))
    }

    /// Whether an abortable part runs until this call is answered.
    pub fn is_trigger(&self, call: CallId) -> bool {
        let CallRecord { caller, depth, .. } = self.calls[call];
        let trigger = self.tasks[caller].parts.get(depth).map(|it| &it.trigger);
        matches!(trigger, Some(Trigger::Call(it)) if *it == call)
    }

    pub(super) fn fire_if_trigger(&mut self, call: CallId) {
        if self.is_trigger(call) {
            self.fire(self.calls[call].caller, self.calls[call].depth);
        }
    }

    /// Those of the task's abortable parts that have not fired yet.
    pub(super) fn triggering_delays(
        &self,
        task: TaskId,
    ) -> impl Iterator<Item = &Deadline> {
        self.tasks[task].parts.iter().filter_map(|part| match &part.trigger {
            Trigger::Time(deadline) => Some(deadline),
            _ => None,
        })
    }

    /// Fires each triggering delay that has ended by the task's clock.
    pub fn fire_delays(&mut self, me: TaskId) {
        for depth in 0..self.tasks[me].parts.len() {
            if let Trigger::Time(deadline) =
                &self.tasks[me].parts[depth].trigger
                && self.has_passed(deadline)
            {
                self.fire(me, depth);
            }
        }
    }

    fn fire(&mut self, task: TaskId, depth: usize) {
        self.note(Event::Triggered { task });
        self.tasks[task].parts[depth].trigger = Trigger::Fired;
        self.abort(task, depth + 1);
        self.recount(task);
    }
}
