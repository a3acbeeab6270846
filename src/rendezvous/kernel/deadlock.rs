//! What Ada does not do: notice that tasks wait for each other.

use std::collections::BTreeMap;

use super::Kernel;
use super::records::*;
use crate::rendezvous::control::protocol::Event;
use crate::rendezvous::error::Error;
use crate::rendezvous::ids::*;

impl Kernel {
    /// The task has begun to wait, or has ended.
    pub(super) fn look_for_deadlock(&mut self, task: TaskId) {
        if let Some(circle) =
            self.circle_through(task, |it| self.awaited_by(it))
        {
            return self.fail_waits(circle);
        }
        if let Some(&master) = self.tasks[task].masters.first()
            && self.masters[master].moving == 0
            && !self.servers_of(task).any(|t| self.tasks[t].counted.moves)
            && !self.may_be_freed(master)
        {
            self.fail_waits(self.members(master).collect());
        }
    }

    pub(super) fn members(
        &self,
        master: MasterId,
    ) -> impl Iterator<Item = TaskId> {
        let MasterRecord { body, dependents, .. } = &self.masters[master];
        dependents.iter().chain([body]).copied()
    }

    /// The task that must accept the call, or finish with it.
    pub(super) fn server_of(&self, call: CallId) -> Option<TaskId> {
        match self.calls[call].stage {
            Stage::Held { server, .. } => Some(server),
            Stage::Queued(entry) => self.entries[entry].server(),
            _ => None,
        }
    }

    /// Those of its call and of its triggering calls.
    fn servers_of(&self, task: TaskId) -> impl Iterator<Item = TaskId> {
        self.tasks[task].calls.iter().filter_map(|&call| self.server_of(call))
    }

    /// The tasks that must all go on before this one can.
    pub(super) fn awaited_by(
        &self,
        task: TaskId,
    ) -> impl Iterator<Item = TaskId> {
        let TaskRecord { state, parts, counted, .. } = &self.tasks[task];
        let is_stuck = parts.is_empty() && !counted.moves;
        let dependents = match *state {
            State::Leaving(master) => Some(&self.masters[master].dependents),
            _ => None,
        };
        let dependents = dependents.into_iter().flatten().copied();
        self.servers_of(task).chain(dependents).take_while(move |_| is_stuck)
    }

    /// Follows the waits from a task, to see whether they lead back to it.
    pub(super) fn circle_through<Awaited: Iterator<Item = TaskId>>(
        &self,
        start: TaskId,
        awaited_by: impl Fn(TaskId) -> Awaited,
    ) -> Option<Vec<TaskId>> {
        let (mut awaiter, mut found) = (BTreeMap::new(), vec![]);
        let mut task = start;
        loop {
            for other in awaited_by(task) {
                if other == start {
                    let back = |task: &TaskId| awaiter.get(task).copied();
                    return Some(
                        std::iter::successors(Some(task), back).collect(),
                    );
                }
                if awaited_by(other).next().is_some()
                    && !awaiter.contains_key(&other)
                {
                    awaiter.insert(other, task);
                    found.push(other);
                }
            }
            task = found.pop()?;
        }
    }

    /// No task of this outermost master moves, but one may have called a task
    /// of another.
    fn may_be_freed(&self, master: MasterId) -> bool {
        let (mut found, mut next) = (vec![master], 0);
        while let Some(&master) = found.get(next) {
            if self.masters[master].moving > 0 {
                return true;
            }
            let servers = self.members(master).flat_map(|t| self.servers_of(t));
            for other in servers.filter_map(|t| self.tasks[t].masters.first()) {
                if !found.contains(other) {
                    found.push(*other);
                }
            }
            next += 1;
        }
        false
    }

    fn fail_waits(&mut self, mut tasks: Vec<TaskId>) {
        tasks.sort_by_key(|&task| self.tasks[task].rank);
        let report = self.describe(&tasks);
        self.note(Event::Deadlock { report: report.clone() });
        let error = Error::Deadlock(report);
        for task in tasks {
            match self.tasks[task].state {
                State::Selecting(_) => {
                    self.end_select(task, Err(error.clone()))
                }
                State::Calling(call) | State::Triggering(call)
                    if matches!(self.calls[call].stage, Stage::Queued(_)) =>
                {
                    self.calls[call].doom = Some(error.clone());
                    self.withdraw_if_impatient(call);
                }
                // These hear of it from the task that they wait for.
                _ => {}
            }
        }
    }
}
