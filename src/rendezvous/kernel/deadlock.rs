//! What Ada does not do: notice that tasks wait for each other.

use std::collections::HashSet;
use std::slice;

use super::{EntryId, Kernel, MasterId, Owner, State, TaskId, Timer};
use crate::rendezvous::Error;

impl Kernel {
    pub(super) fn is_still(&self, master: MasterId) -> bool {
        let members = &self.masters[master].members;
        !members.iter().any(|&task| self.moves_by_itself(task))
    }

    fn moves_by_itself(&self, task: TaskId) -> bool {
        let task = &self.tasks[task];
        match task.state {
            State::Running | State::Queued { settled: false, .. } => true,
            State::Leaving(master) => self.masters[master].members.len() == 1,
            State::Selecting(_) | State::Queued { may_withdraw: true, .. } => {
                task.timer != Timer::None
            }
            State::Queued { .. } | State::InRendezvous { .. } => false,
        }
    }

    /// Those who could end the task's wait. `None` is any thread at all.
    fn waits_for(&self, task: TaskId) -> Option<&[TaskId]> {
        let task = &self.tasks[task];
        let outermost = *task.masters.first()?;
        Some(match &task.state {
            State::InRendezvous { server, .. } => slice::from_ref(server),
            State::Leaving(master) => &self.masters[*master].members,
            State::Queued { entry, .. } => match &self.entries[*entry].owner {
                Owner::Task(server) => slice::from_ref(server),
                _ => &self.masters[outermost].members,
            },
            _ => &self.masters[outermost].members,
        })
    }

    /// Follows the waits, which may lead out of the master.
    fn may_be_freed(&self, master: MasterId) -> bool {
        let mut found = self.masters[master].members.clone();
        let mut seen = HashSet::new();
        while let Some(task) = found.pop() {
            let Some(others) = self.waits_for(task) else { return true };
            if others.iter().any(|&other| self.moves_by_itself(other)) {
                return true;
            }
            found.extend(others.iter().filter(|&&other| seen.insert(other)));
        }
        false
    }

    /// Fails the waits of a master's tasks, if nobody can end any of them.
    pub(super) fn report_deadlock(&mut self, master: MasterId) {
        if !self.is_still(master) || self.may_be_freed(master) {
            return;
        }
        let members = self.masters[master].members.clone();
        let lines: Vec<_> =
            members.iter().map(|&task| self.describe(task)).collect();
        let error = Error::Deadlock(lines.join("\n"));
        for task in members {
            match self.tasks[task].state {
                State::Queued { entry, .. } => {
                    let call = self.unqueue(task, entry);
                    self.refuse(call, error.clone());
                }
                State::Selecting(_) => self.wake(task, Err(error.clone())),
                // These hear of it from the task that they wait for.
                _ => {}
            }
        }
    }

    fn describe(&self, task: TaskId) -> String {
        let name = |entry: EntryId| &*self.entries[entry].name;
        let what = match &self.tasks[task].state {
            &State::Queued { entry, .. } => match self.entries[entry].owner {
                Owner::Task(server) => format!(
                    "{} to accept {}",
                    self.tasks[server].name,
                    name(entry)
                ),
                Owner::NotStarted => {
                    format!("the task of {} to be started", name(entry))
                }
                _ => format!("the barrier of {} to open", name(entry)),
            },
            &State::InRendezvous { entry, server } => {
                format!("{} to finish {}", self.tasks[server].name, name(entry))
            }
            State::Selecting(open) => {
                let names: Vec<_> =
                    open.iter().filter_map(|a| a.entry()).map(name).collect();
                match names[..] {
                    [] => "its master to end".to_owned(),
                    _ => format!("a call of {}", names.join(" or ")),
                }
            }
            _ => "its tasks to end".to_owned(),
        };
        format!("  {} waits for {what}", self.tasks[task].name)
    }
}
