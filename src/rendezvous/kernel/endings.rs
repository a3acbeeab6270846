//! Masters: who depends on whom, and when `terminate` is taken.

use super::{
    Alternative, Kernel, MasterId, MasterRecord, Owner, State, TaskId,
    TaskRecord,
};
use crate::rendezvous::Error;

impl Kernel {
    pub fn add_task(&mut self, name: &str, master: Option<MasterId>) -> TaskId {
        let masters =
            master.map_or(vec![], |m| self.masters[m].nesting.clone());
        for &master in &masters {
            self.masters[master].members.push(self.tasks.vacant_key());
        }
        let name = name.to_owned();
        self.tasks.insert(TaskRecord { name, masters, ..TaskRecord::default() })
    }

    pub fn remove_task(&mut self, task: TaskId) {
        let masters = self.tasks.remove(task).masters;
        if !masters.is_empty() {
            self.close_entries_of(task);
        }
        for &master in &masters {
            self.masters[master].members.retain(|&member| member != task);
        }
        self.review(&masters);
    }

    pub fn add_master(&mut self, me: TaskId) -> MasterId {
        self.tasks[me].masters.push(self.masters.vacant_key());
        let nesting = self.tasks[me].masters.clone();
        self.masters.insert(MasterRecord {
            nesting,
            members: vec![me],
            failure: None,
        })
    }

    /// Returns the failure to report.
    pub fn remove_master(
        &mut self,
        me: TaskId,
        master: MasterId,
    ) -> Option<Error> {
        self.tasks[me].masters.pop();
        self.tasks[me].state = State::Running;
        self.masters.remove(master).failure
    }

    /// Keeps the first failure. `Ended` gives way, as it may be a mere effect.
    pub fn report(&mut self, master: MasterId, error: &Error) {
        let failure = &mut self.masters[master].failure;
        match (&failure, error) {
            (_, Error::Terminated) | (Some(_), Error::Ended(_)) => {}
            (None | Some(Error::Ended(_)), _) => *failure = Some(error.clone()),
            _ => {}
        }
    }

    /// Every wait begins here. The task may be the last that was running.
    pub fn block(&mut self, task: TaskId, state: State) {
        self.tasks[task].state = state;
        let masters = &self.tasks[task].masters;
        // If a task of the innermost master moves, then one of each does.
        if masters.last().is_some_and(|&master| self.is_still(master)) {
            self.review(&masters.clone());
        }
    }

    /// A `terminate` at any depth may free the others, so those come first.
    fn review(&mut self, masters: &[MasterId]) {
        masters.iter().for_each(|&master| self.terminate(master));
        masters.iter().for_each(|&master| self.report_deadlock(master));
    }

    // ANCHOR: terminate
    fn terminate(&mut self, master: MasterId) {
        let members = &self.masters[master].members;
        let (body, dependents) = (members[0], &members[1..]);
        if matches!(self.tasks[body].state, State::Leaving(m) if m == master)
            && dependents.iter().all(|&task| self.offers_to_end(task))
        {
            for task in Vec::from(dependents) {
                // At once, so that no call slips in while it wakes.
                self.close_entries_of(task);
                self.wake(task, Err(Error::Terminated));
            }
        }
    }

    fn offers_to_end(&self, task: TaskId) -> bool {
        matches!(&self.tasks[task].state, State::Selecting(open)
            if open.contains(&Alternative::Terminate))
    }
    // ANCHOR_END: terminate

    fn close_entries_of(&mut self, task: TaskId) {
        let is_own =
            |owner: &Owner| matches!(*owner, Owner::Task(t) if t == task);
        let own = self.entries.iter().filter(|(_, entry)| is_own(&entry.owner));
        for entry in own.map(|(entry, _)| entry).collect::<Vec<_>>() {
            self.close(entry);
        }
    }
}
