//! Masters: who depends on whom, and when `terminate` is taken.

use super::Kernel;
use super::records::*;
use crate::rendezvous::error::Error;
use crate::rendezvous::journal::note;

impl Kernel {
    pub fn enter_master(&mut self, me: TaskId) -> MasterId {
        let (master, task) = (self.masters.vacant_key(), &mut self.tasks[me]);
        note!("master {master}");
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
                note!("empty {master}");
                self.wake(self.masters[master].body);
            }
        }
    }

    /// Whether its body is over.
    fn is_left(&self, master: MasterId) -> bool {
        let body = &self.tasks[self.masters[master].body];
        matches!(body.state, State::Leaving(left) if left == master)
    }

    /// Returns the master once it has no tasks, or leaves its body waiting.
    pub fn await_tasks(
        &mut self,
        master: MasterId,
        place: Place,
    ) -> Option<MasterRecord> {
        let body = self.masters[master].body;
        if !self.masters[master].dependents.is_empty() {
            self.block(body, State::Leaving(master), place);
            return None;
        }
        note!("left {master}");
        self.tasks[body].masters.pop();
        Some(self.masters.remove(master))
    }

    pub(super) fn terminate_masters_of(&mut self, task: TaskId) {
        for depth in 0..self.tasks[task].masters.len() {
            self.terminate(self.tasks[task].masters[depth]);
        }
    }

    // ANCHOR: terminate
    fn terminate(&mut self, master: MasterId) {
        if self.masters[master].busy == 0 && self.is_left(master) {
            note!("terminate {master}");
            let dependents = self.masters[master].dependents.clone();
            for &task in &dependents {
                self.end_select(task, Err(Error::Terminated));
            }
            // At once, so that no call slips in while they wake.
            dependents.iter().for_each(|&task| self.close_entries_of(task));
        }
    }
    // ANCHOR_END: terminate
}
