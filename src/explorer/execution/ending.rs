//! How a run ends.

use std::fmt;

use super::capture::MAX_OUTPUT;
use super::names::Names;
use crate::rendezvous::control::protocol::{Action, Doing, Polling, Snapshot};
use crate::text::{counted, printable};

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Well,
    /// With a line for each task that has not ended.
    Cut {
        steps: usize,
        cause: Cause,
        tasks: Vec<String>,
    },
    /// With a line for each task that waits.
    Deadlock(String),
    /// Who failed, where and why.
    Failure(String),
}

/// Why a run is cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Steps,
    Output,
    Time,
}

impl Ending {
    pub(super) fn cut(
        steps: usize,
        cause: Cause,
        snapshots: &[Snapshot],
        names: &Names,
    ) -> Self {
        let line = |it: &Snapshot| {
            let (name, steps) =
                (names.task(it.task), counted(it.steps, "step"));
            format!("{name} {}; it took {steps}", activity(it, names))
        };
        Self::Cut { steps, cause, tasks: snapshots.iter().map(line).collect() }
    }

    /// For a run in which no step is possible. A thread with no master gets no
    /// report from the kernel, since in a plain run another might still free it.
    pub(super) fn deadlock(snapshots: &[Snapshot], names: &Names) -> Self {
        let line = |it: &Snapshot| {
            let what = printable(it.waits_for.as_deref().unwrap_or_default());
            let place = printable(it.place.as_deref().unwrap_or_default());
            format!("  {} waits for {what} ({place})", names.task(it.task))
        };
        Self::Deadlock(Vec::from_iter(snapshots.iter().map(line)).join("\n"))
    }

    pub fn is_bad(&self) -> bool {
        matches!(self, Self::Deadlock(_) | Self::Failure(_))
    }

    /// What stands before the lines about each task.
    pub fn headline(&self) -> String {
        match self {
            Self::Well => "this run ends well".into(),
            Self::Cut { steps, cause, .. } => {
                let by = match cause {
                    Cause::Steps => "by --max-steps",
                    Cause::Output => {
                        &format!("since it had printed {MAX_OUTPUT}")
                    }
                    Cause::Time => "by --seconds",
                };
                format!("cut after {}, {by}", counted(*steps, "step"))
            }
            Self::Deadlock(_) => "deadlock:".into(),
            Self::Failure(cause) => format!("failure: {cause}"),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.headline())?;
        match self {
            Self::Cut { tasks, .. } => {
                tasks.iter().try_for_each(|it| write!(f, "\n  {it}"))
            }
            Self::Deadlock(report) => write!(f, "\n{report}"),
            Self::Well | Self::Failure(_) => Ok(()),
        }
    }
}

/// A task that repeats a look for this many steps of the run is said to poll.
const POLLING_STEPS: usize = 20;

/// What a task is doing, where, and since when.
pub fn activity(snapshot: &Snapshot, names: &Names) -> String {
    let polls = snapshot
        .polls
        .as_ref()
        .filter(|it| snapshot.last_step >= it.since + POLLING_STEPS);
    if let Some(polls @ Polling { since, place, .. }) = polls {
        let what = polled(polls, names);
        return format!(
            "polls {what} ({}), since step {since}",
            printable(place)
        );
    }
    let what = match (&snapshot.waits_for, snapshot.doing) {
        (Some(what), _) => format!("waits for {}", printable(what)),
        (None, Doing::Delayed) => "is in a delay".into(),
        (None, _) => "is ready to go on".into(),
    };
    match &snapshot.place {
        Some(place) => format!(
            "{what} ({}), since step {}",
            printable(place),
            snapshot.last_step
        ),
        None => format!("{what}, since step {}", snapshot.last_step),
    }
}

fn polled(polls: &Polling, names: &Names) -> String {
    let mut subjects = vec![];
    for action in &polls.actions {
        subjects.push(match *action {
            Action::Function { object } => names.object(object).to_owned(),
            Action::Call { entry } => {
                format!("with a call of {}", names.entry(entry))
            }
            Action::Count { entry } => {
                format!("the count of {}", names.entry(entry))
            }
            Action::Status { task } => {
                format!("the status of {}", names.task(task))
            }
            Action::Accept => "for a caller".to_owned(),
            _ => "something".to_owned(),
        });
    }
    subjects.sort();
    subjects.dedup();
    subjects.join(" and ")
}
