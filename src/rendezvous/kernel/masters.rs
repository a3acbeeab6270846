//! Masters: who depends on whom, and when `terminate` is taken.

use super::Kernel;
use super::records::*;
use crate::rendezvous::control::protocol::Event;
use crate::rendezvous::error::Error;
use crate::rendezvous::ids::*;

impl Kernel {
    pub fn enter_master(&mut self, me: TaskId) -> MasterId {
        let master = self.masters.next_id();
        self.keep_open(master);
        let task = &mut self.tasks[me];
        task.masters.push(master);
        self.masters.insert(MasterRecord {
            body: me,
            nesting: task.masters.clone(),
            dependents: [].into(),
            busy: 0,
            moving: 1,
            is_aborted: task.abort.is_some(),
            handler: None,
            failure: None,
            deadlock_said: None,
        })
    }

    pub(super) fn join_master(&mut self, task: TaskId, master: MasterId) {
        self.tasks[task].master = Some(master);
        self.tasks[task].masters = self.masters[master].nesting.clone();
        for &master in &self.tasks[task].masters {
            self.masters[master].dependents.insert(task);
        }
        if self.masters[master].is_aborted {
            self.abort(task, 0);
        }
    }

    /// The last task of a master wakes the one that waits to leave it.
    pub(super) fn part_from_masters(&mut self, task: TaskId) {
        for master in self.tasks[task].masters.clone() {
            self.masters[master].dependents.remove(&task);
            if self.is_left(master)
                && self.masters[master].dependents.is_empty()
            {
                self.while_ending(master, |k| k.wake(k.masters[master].body));
            }
        }
    }

    /// Whether its body is over.
    fn is_left(&self, master: MasterId) -> bool {
        let body = &self.tasks[self.masters[master].body];
        matches!(body.state, State::Leaving(left) if left == master)
    }

    /// Returns the master's failure and its handler, whose `Drop` is your code,
    /// once it has no tasks. Until then it leaves its body waiting.
    pub fn await_tasks(
        &mut self,
        master: MasterId,
        place: Place,
    ) -> Option<(Option<Failure>, Option<Handler>)> {
        let record = &mut self.masters[master];
        let body = record.body;
        if !record.dependents.is_empty() {
            self.block(body, State::Leaving(master), place);
            return None;
        }
        let left = (record.failure.take(), record.handler.take());
        self.leave_master(master);
        self.tasks[body].masters.pop();
        if self.stepping.is_none() {
            self.masters.remove(master);
        }
        Some(left)
    }

    pub(super) fn terminate_masters_of(&mut self, task: TaskId) {
        for depth in 0..self.tasks[task].masters.len() {
            self.terminate(self.tasks[task].masters[depth]);
        }
    }

    // ANCHOR: terminate
    fn terminate(&mut self, master: MasterId) {
        if self.masters[master].busy == 0 && self.is_left(master) {
            self.while_ending(master, |k| k.terminate_tasks_of(master));
        }
    }

    fn terminate_tasks_of(&mut self, master: MasterId) {
        let dependents = self.masters[master].dependents.clone();
        for &task in &dependents {
            self.note(Event::Terminated { task });
            self.end_select(task, Err(Error::Terminated));
        }
        // At once, so that no call slips in while they wake.
        dependents.iter().for_each(|&task| self.close_entries_of(task));
    }
    // ANCHOR_END: terminate
}
