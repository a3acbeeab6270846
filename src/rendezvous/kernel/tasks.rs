//! A task's life: declared, started, waiting and woken, ended.

use std::mem::replace;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Kernel;
use super::records::*;
use crate::rendezvous::journal::{self, note};
use crate::rendezvous::os::Bell;

impl Kernel {
    pub fn declare_task(&mut self, name: &str, entries: &[EntryId]) -> TaskId {
        let (name, entries) = (name.to_owned(), entries.to_vec());
        let task = self.tasks.vacant_key();
        note!("task {task} {name}");
        self.adopt(&entries, Owner::Task(task));
        self.tasks.insert(TaskRecord { name, entries, ..TaskRecord::default() })
    }

    /// Returns false if it has been started before. A thread that no master
    /// started is a task with no master.
    pub fn start(&mut self, task: TaskId, master: Option<MasterId>) -> bool {
        if !matches!(self.tasks[task].state, State::Declared) {
            return false;
        }
        self.started += 1;
        self.tasks[task].rank = self.started;
        if let Some(master) = master {
            note!("start {task} {master}");
            self.join_master(task, master);
        }
        self.set_state(task, State::Running);
        true
    }

    /// Returns the flag that says whether the task must look out for an abort.
    pub fn give_bell(
        &mut self,
        task: TaskId,
        bell: Arc<Bell>,
    ) -> Arc<AtomicBool> {
        self.tasks[task].bell = Some(bell);
        self.tasks[task].is_alert.clone()
    }

    pub fn end(&mut self, task: TaskId) {
        self.close_entries_of(task);
        self.set_state(task, State::Ended);
        self.part_from_masters(task);
    }

    /// Nobody can name the task any more. It may never have been started.
    pub fn forget_task(&mut self, task: TaskId) {
        self.close_entries_of(task);
        self.tasks.remove(task);
    }

    pub fn task_name(&self, task: TaskId) -> &str {
        &self.tasks[task].name
    }

    pub fn is_terminated(&self, task: TaskId) -> bool {
        matches!(self.tasks[task].state, State::Ended)
    }

    pub fn is_callable(&self, task: TaskId) -> bool {
        let entries = &self.tasks[task].entries;
        if entries.is_empty() {
            return !self.is_abnormal(task) && !self.is_terminated(task);
        }
        entries.iter().any(|&entry| self.is_open(entry))
    }

    /// Every wait begins here.
    pub(super) fn block(&mut self, task: TaskId, state: State, place: Place) {
        note!("block");
        self.tasks[task].place = Some(place);
        self.set_state(task, state);
    }

    pub fn prospect(&self, task: TaskId) -> Prospect {
        if let Some(object) = self.objects_to_leave(task).next() {
            return Prospect::LeaveQueue(object);
        }
        let call = self.tasks[task].state.call();
        let at_barrier =
            call.is_some_and(|call| self.server_of(call).is_none());
        Prospect::Sleep { trigger: self.next_trigger(task), at_barrier }
    }

    /// Every wait ends here.
    pub(super) fn wake(&mut self, task: TaskId) {
        self.set_state(task, State::Running);
        self.ring(task);
    }

    pub(super) fn ring(&mut self, task: TaskId) {
        if journal::is_kept() {
            note!("ring {task}");
        } else {
            self.to_ring.extend(self.tasks[task].bell.clone());
        }
    }

    pub(super) fn set_state(&mut self, task: TaskId, state: State) {
        self.tasks[task].state = state;
        self.recount(task);
    }

    /// Brings the counts of the task's masters up to date.
    pub(super) fn recount(&mut self, task: TaskId) {
        let now =
            Counted { moves: self.moves(task), is_busy: self.is_busy(task) };
        let was = replace(&mut self.tasks[task].counted, now);
        for &master in &self.tasks[task].masters {
            let master = &mut self.masters[master];
            master.moving += usize::from(now.moves);
            master.moving -= usize::from(was.moves);
            if master.body != task {
                master.busy += usize::from(now.is_busy);
                master.busy -= usize::from(was.is_busy);
            }
        }
        if !now.moves || !now.is_busy || self.is_leaving(task) {
            self.to_review.push(task);
        }
    }

    fn is_leaving(&self, task: TaskId) -> bool {
        matches!(self.tasks[task].state, State::Leaving(_))
    }

    fn is_busy(&self, task: TaskId) -> bool {
        match &self.tasks[task].state {
            State::Selecting(open) => !open.contains(&Alternative::Terminate),
            State::Declared | State::Ended => false,
            _ => true,
        }
    }

    fn moves(&self, task: TaskId) -> bool {
        let TaskRecord { state, parts, .. } = &self.tasks[task];
        let will_fire = |part: &Part| match part.trigger {
            Trigger::Call(call) => self.is_under_way(call),
            trigger => trigger != Trigger::Fired,
        };
        parts.iter().any(will_fire)
            || match state {
                State::Running => true,
                State::Calling(call) | State::Triggering(call) => {
                    self.is_under_way(*call)
                }
                State::Selecting(open) => {
                    open.iter().any(|open| open.time().is_some())
                }
                _ => false,
            }
    }
}
