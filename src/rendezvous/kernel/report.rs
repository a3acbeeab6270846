//! The text of a deadlock: who waits for whom, where, and why.

use super::Kernel;
use super::records::*;
use crate::rendezvous::journal;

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
        // scheduler there is no outside thread that could bring it.
        if !journal::is_kept()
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
        let TaskRecord { name, state, place, .. } = &self.tasks[task];
        let what = match state {
            State::Calling(call) | State::Triggering(call) => {
                self.describe_call(*call)
            }
            State::Selecting(open) => self.describe_select(task, open),
            _ => "its tasks to end".to_owned(),
        };
        let place = place.expect("it waits");
        format!("  {name} waits for {what} ({}:{})", place.file(), place.line())
    }

    fn describe_call(&self, call: CallId) -> String {
        let (entry, verb) = match self.calls[call].stage {
            Stage::Held { entry, .. } => (entry, "finish"),
            Stage::Queued(entry) => (entry, "accept"),
            _ => unreachable!("it waits"),
        };
        let entry = self.entry_name(entry);
        let Some(server) = self.server_of(call) else {
            return format!("the barrier of {entry} to open");
        };
        let TaskRecord { name, state, .. } = &self.tasks[server];
        match state {
            State::Declared => format!("{name} to be started"),
            _ if entry == name => format!("{name} to {verb} the call"),
            _ => format!("{name} to {verb} {entry}"),
        }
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
