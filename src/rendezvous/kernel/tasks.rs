//! A task's life: declared, started, waiting and woken, ended.

use std::mem::replace;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Kernel;
use super::records::*;
use crate::rendezvous::control::protocol::{Access, Event, Party, Resource};
use crate::rendezvous::ids::*;
use crate::rendezvous::os::Bell;

impl Kernel {
    pub fn declare_task(&mut self, name: &str, entries: &[EntryId]) -> TaskId {
        let (name, entries) = (name.to_owned(), entries.to_vec());
        self.adopt(&entries, Owner::Task(self.tasks.next_id()));
        self.tasks.insert(TaskRecord { name, entries, ..TaskRecord::default() })
    }

    /// Returns false if it has been started before. A thread that no master
    /// started is a task with no master.
    pub fn start(&mut self, task: TaskId, master: Option<MasterId>) -> bool {
        if self.has_started(task) {
            return false;
        }
        self.started += 1;
        self.tasks[task].rank = self.started;
        if let Some(master) = master {
            self.add_task(task);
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

    /// Its body is over, so it is no longer callable (RM 9.9).
    pub fn complete(&mut self, task: TaskId) {
        self.write(Resource::Status { task });
        self.tasks[task].is_completed = true;
        self.close_entries_of(task);
    }

    pub fn end(&mut self, task: TaskId) {
        self.note(Event::Ended);
        self.complete(task);
        self.set_state(task, State::Ended);
        self.part_from_masters(task);
        self.remove_task(task);
    }

    /// Nobody can name the task any more, and its entries are closed.
    pub fn forget_task(&mut self, task: TaskId) {
        if self.stepping.is_none() {
            self.tasks.remove(task);
        }
    }

    pub fn task_name(&self, task: TaskId) -> &str {
        &self.tasks[task].name
    }

    /// The program reads the task's status.
    pub fn note_status_read(&mut self, task: TaskId) {
        self.read(Resource::Status { task });
        self.give_label(Party::Task { task });
        self.note(Event::ReadStatus { task });
    }

    pub fn has_started(&self, task: TaskId) -> bool {
        !matches!(self.tasks[task].state, State::Declared)
    }

    pub fn has_entries(&self, task: TaskId) -> bool {
        !self.tasks[task].entries.is_empty()
    }

    pub fn has_master(&self, task: TaskId) -> bool {
        !self.tasks[task].masters.is_empty()
    }

    pub fn is_terminated(&self, task: TaskId) -> bool {
        matches!(self.tasks[task].state, State::Ended)
    }

    pub fn is_callable(&self, task: TaskId) -> bool {
        let entries = &self.tasks[task].entries;
        if entries.is_empty() {
            return !self.is_abnormal(task) && !self.tasks[task].is_completed;
        }
        entries.iter().any(|&entry| self.is_open(entry))
    }

    /// Every wait begins here.
    pub(super) fn block(&mut self, task: TaskId, state: State, place: Place) {
        self.note_wait(task, &state, place);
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
        let triggers = self.triggering_delays(task);
        let trigger = triggers.filter_map(|deadline| deadline.real()).min();
        Prospect::Sleep { trigger, at_barrier }
    }

    /// Every wait ends here.
    pub(super) fn wake(&mut self, task: TaskId) {
        self.set_state(task, State::Running);
        self.ring(task);
    }

    pub(super) fn ring(&mut self, task: TaskId) {
        if self.stepping.is_some() {
            self.renew_offers(task);
        } else {
            self.to_ring.extend(self.tasks[task].bell.clone());
        }
    }

    pub(super) fn set_state(&mut self, task: TaskId, state: State) {
        let is_select = |state: &State| matches!(state, State::Selecting(_));
        if is_select(&state) || is_select(&self.tasks[task].state) {
            self.write(Resource::Queues { task });
        }
        self.write(Resource::Task { task });
        let record = &mut self.tasks[task];
        if let State::Selecting(over) = replace(&mut record.state, state) {
            record.spare = over;
        }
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
        if self.stepping.is_some() && now.is_busy != was.is_busy {
            for master in self.tasks[task].masters.clone() {
                self.touch(Resource::Master { master }, Access::Update);
            }
        }
        self.note_doing(task);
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
            Trigger::Time(_) => true,
            Trigger::Fired => false,
        };
        parts.iter().any(will_fire)
            || match state {
                State::Running | State::Delayed => true,
                State::Calling(call) | State::Triggering(call) => {
                    self.is_under_way(*call)
                }
                State::Selecting(open) => {
                    open.iter().any(|open| open.limit().is_some())
                }
                _ => false,
            }
    }
}
