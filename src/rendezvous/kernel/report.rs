//! The text of a deadlock: who waits for whom, where, and why.

use super::Kernel;
use super::records::*;
use crate::rendezvous::control::protocol::{Party, spell};
use crate::rendezvous::ids::*;

/// Every waiting task gets its own copy of the report, so it must stay short.
const MOST_LINES: usize = 24;

const HINT: &str = "; a thread outside this master does not count, unless it \
    is started with `Master::spawn`";

impl Kernel {
    pub(super) fn describe(&self, tasks: &[TaskId]) -> String {
        let shown = tasks.iter().take(MOST_LINES);
        let lines: Vec<_> = shown.map(|&task| self.line(task)).collect();
        let mut report = lines.join("\n");
        if tasks.len() > MOST_LINES {
            report += &format!("; {} more wait too", tasks.len() - MOST_LINES);
        }
        // Nobody here stands in another's way: they all lack an event. Under the
        // explorer there is no outside thread that could bring it.
        if self.stepping.is_none()
            && !tasks.iter().any(|&task| self.calls_a_started_task(task))
        {
            report += HINT;
        }
        report
    }

    fn calls_a_started_task(&self, task: TaskId) -> bool {
        let server =
            self.tasks[task].state.call().and_then(|c| self.server_of(c));
        server.is_some_and(|server| self.tasks[server].rank > 0)
    }

    fn line(&self, task: TaskId) -> String {
        let what = self.what_is_awaited(task).expect("it waits");
        let place = spell(self.tasks[task].place.expect("it waits"));
        format!("  {} waits for {what} ({place})", self.label(task))
    }

    pub(super) fn what_is_awaited(&self, task: TaskId) -> Option<String> {
        match &self.tasks[task].state {
            State::Calling(call) | State::Triggering(call) => {
                self.describe_call(*call)
            }
            State::Selecting(open) => Some(self.describe_select(task, open)),
            State::Leaving(_) => Some("its tasks to end".to_owned()),
            _ => None,
        }
    }

    /// The task's name, numbered if an earlier task has it too.
    pub(super) fn label(&self, task: TaskId) -> String {
        if let Some(stepping) = &self.stepping {
            return stepping.labels[&Party::Task { task }].clone();
        }
        let TaskRecord { name, rank, masters, .. } = &self.tasks[task];
        let others =
            masters.first().into_iter().flat_map(|&it| self.members(it));
        let others = others.map(|other| &self.tasks[other]);
        match others.filter(|it| it.name == *name && it.rank < *rank).count() {
            0 => name.clone(),
            earlier => format!("{name} ({})", earlier + 1),
        }
    }

    fn describe_call(&self, call: CallId) -> Option<String> {
        let (entry, verb) = match self.calls[call].stage {
            Stage::Held { entry, .. } => (entry, "finish"),
            Stage::Queued(entry) => (entry, "accept"),
            _ => return None,
        };
        let entry = self.entry_name(entry);
        let Some(server) = self.server_of(call) else {
            return Some(format!("the barrier of {entry} to open"));
        };
        let TaskRecord { name, state, .. } = &self.tasks[server];
        let label = self.label(server);
        Some(match state {
            State::Declared => format!("{label} to be started"),
            _ if entry == name => format!("{label} to {verb} the call"),
            _ => format!("{label} to {verb} {entry}"),
        })
    }

    fn describe_select(&self, task: TaskId, all: &[Alternative]) -> String {
        let entries = all.iter().filter_map(|alternative| alternative.entry());
        let entries: Vec<_> = entries.map(|e| self.entry_name(e)).collect();
        let mut text = match entries[..] {
            [] => "its master to end".to_owned(),
            [only] if only == self.task_name(task) => "a caller".to_owned(),
            _ => format!("a call of {}", entries.join(" or ")),
        };
        if all.contains(&Alternative::Terminate) {
            text += ", with `terminate` open";
        }
        for alternative in all {
            if let Alternative::Closed { what, guard } = alternative {
                text += &format!("; the guard `{guard}` of {what} is closed");
            }
        }
        // A long guard is spelt on several lines.
        text.replace('\n', " ")
    }
}
