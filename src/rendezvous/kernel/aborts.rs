//! `abort`, and the abortable part of `select … then abort`. Both only mark a
//! task and end its wait; the task leaves by itself (RM 9.8).

use std::mem::replace;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Instant;

use super::Kernel;
use super::records::*;
use crate::rendezvous::error::Error;
use crate::rendezvous::journal::{nanos, note};

impl Kernel {
    /// Returns the objects whose queues an aborted task is still in.
    pub fn abort_task(
        &mut self,
        me: TaskId,
        task: TaskId,
    ) -> Vec<Arc<dyn Object>> {
        if self.tasks[me].abort.is_some() {
            return vec![];
        }
        let hit = self.abort(task, 0);
        hit.into_iter().flat_map(|task| self.objects_to_leave(task)).collect()
    }

    /// Aborts the task from that depth inwards, with the tasks of each master
    /// that it has entered there. Returns them all.
    pub(super) fn abort(&mut self, task: TaskId, depth: usize) -> Vec<TaskId> {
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
        let record = &mut self.tasks[task];
        if record.abort.is_none_or(|earlier| depth < earlier.depth) {
            note!("aborted {task} {depth}");
            record.abort = Some(Abort { depth, is_known: false });
            record.is_alert.store(true, SeqCst);
        }
        for &master in &record.masters[outside..] {
            let master = &mut self.masters[master];
            master.is_aborted |= master.body == task;
        }
    }

    fn interrupt(&mut self, task: TaskId) {
        if matches!(self.tasks[task].state, State::Selecting(_)) {
            self.end_select(task, Err(Error::Aborted));
        }
        for call in self.tasks[task].calls.clone() {
            self.withdraw_if_impatient(call);
        }
    }

    /// Whether the call is to leave any queue because its caller is aborted.
    pub(super) fn is_aborted(&self, call: CallId) -> bool {
        let CallRecord { caller, depth, may_withdraw, .. } = self.calls[call];
        let abort = self.tasks[caller].abort;
        may_withdraw && abort.is_some_and(|abort| abort.depth <= depth)
    }

    /// Whether the task is aborted, and has been told so.
    pub fn knows_of_abort(&self, task: TaskId) -> bool {
        self.tasks[task].abort.is_some_and(|abort| abort.is_known)
    }

    /// Whether all of the task is aborted, and not only a part.
    pub fn is_abnormal(&self, task: TaskId) -> bool {
        self.tasks[task].abort.is_some_and(|abort| abort.depth == 0)
    }

    /// If the task is aborted: whether it has been told so before.
    pub fn tell_of_abort(&mut self, task: TaskId) -> Option<bool> {
        let abort = self.tasks[task].abort.as_mut()?;
        Some(replace(&mut abort.is_known, true))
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
        match trigger {
            Trigger::Time(time) => note!("part {}", nanos(time)),
            _ => note!("part"),
        }
        let task = &mut self.tasks[me];
        task.is_alert.store(true, SeqCst);
        task.parts.push(Part { trigger, masters: task.masters.len() });
    }

    /// Returns whether the trigger came first.
    pub fn end_part(&mut self, me: TaskId) -> bool {
        note!("parted");
        let task = &mut self.tasks[me];
        task.abort.take_if(|abort| abort.depth == task.parts.len());
        task.parts.pop().is_some_and(|part| part.trigger == Trigger::Fired)
    }

    pub(super) fn fire_if_trigger(&mut self, call: CallId) {
        let CallRecord { caller, depth, .. } = self.calls[call];
        let part = self.tasks[caller].parts.get(depth);
        if part.is_some_and(|part| part.trigger == Trigger::Call(call)) {
            self.fire(caller, depth);
        }
    }

    /// When the first of the task's triggering delays ends.
    pub(super) fn next_trigger(&self, task: TaskId) -> Option<Instant> {
        let times = self.tasks[task].parts.iter().map(|part| part.trigger);
        let times = times.filter_map(|trigger| match trigger {
            Trigger::Time(time) => Some(time),
            _ => None,
        });
        times.min()
    }

    /// Fires each triggering delay that has ended by the task's clock.
    pub fn fire_delays(&mut self, me: TaskId, clock: fn() -> Instant) {
        for depth in 0..self.tasks[me].parts.len() {
            if let Trigger::Time(time) = self.tasks[me].parts[depth].trigger
                && time <= clock()
            {
                self.fire(me, depth);
            }
        }
    }

    fn fire(&mut self, task: TaskId, depth: usize) {
        note!("fired {task} {depth}");
        self.tasks[task].parts[depth].trigger = Trigger::Fired;
        self.abort(task, depth + 1);
        self.recount(task);
    }
}
