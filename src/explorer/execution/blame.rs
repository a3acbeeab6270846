//! Whether a run has failed, and whose code is to blame.

use std::collections::{BTreeMap, HashMap};
use std::process::ExitStatus;

use super::ending::Ending;
use super::names::Names;
use crate::rendezvous::control::protocol::{Event, Note, Party};
use crate::rendezvous::ids::{MasterId, TaskId};
use crate::text::printable;

/// Rust's exit status after a panic of the main thread.
const PANICKED: i32 = 101;

#[derive(Default)]
pub struct Blame {
    /// Each task's `raise`s and panics since it last did something else.
    raised: HashMap<Option<TaskId>, Vec<Raised>>,
    /// The error with which each task's last call was refused, and whose entry
    /// that was.
    refusals: BTreeMap<TaskId, Refusal>,
    /// The line that each task was last at.
    places: HashMap<TaskId, String>,
    /// The latest failure of a master's body.
    body_failure: Option<String>,
    /// That master and the step of it, until the master has returned it.
    unreturned: Option<(MasterId, usize)>,
}

#[derive(Clone)]
struct Raised {
    cause: String,
    place: String,
}

struct Refusal {
    error: String,
    /// Whose code failed, and then each task that this reached before.
    trail: Vec<String>,
}

impl Blame {
    pub fn move_to(&mut self, task: TaskId, place: Option<&str>) {
        if let Some(place) = place {
            self.places.insert(task, place.to_owned());
        }
    }

    /// Returns the run's ending, if this event is one.
    pub fn see(&mut self, note: &Note, names: &Names) -> Option<Ending> {
        match (&note.event, note.task) {
            (Event::Raised { cause, place }, task) => {
                let raised =
                    Raised { cause: cause.clone(), place: place.clone() };
                self.raised.entry(task).or_default().push(raised);
            }
            (
                Event::Called { .. }
                | Event::Awaits { .. }
                | Event::Delays { .. },
                task,
            ) => {
                self.raised.remove(&task);
            }
            (&Event::Refused { caller, entry, ref error }, Some(task)) => {
                let culprit = match names.owner(entry) {
                    Party::Task { task: server } => server,
                    Party::Object { .. } => task,
                };
                let mut trail = self.trail(culprit, error, names);
                if trail.is_empty() {
                    // Its task has ended, and perhaps because it has failed.
                    trail.extend(self.first_raise(Some(culprit), names));
                }
                if culprit == caller {
                    trail.clear();
                }
                self.refusals
                    .insert(caller, Refusal { error: error.clone(), trail });
            }
            (Event::Failed { cause }, Some(task)) => {
                return Some(Ending::Failure(
                    self.describe(task, cause, names),
                ));
            }
            (Event::BodyFailed { master, cause }, Some(task))
                if self.unreturned.is_none() =>
            {
                self.body_failure = Some(self.describe(task, cause, names));
                self.unreturned = Some((*master, note.step));
            }
            (Event::Left { master }, _) => {
                self.unreturned.take_if(|(it, _)| it == master);
            }
            (Event::Deadlock { report }, _) => {
                let lines = Vec::from_iter(report.lines().map(printable));
                let deadlock = Ending::Deadlock(lines.join("\n"));
                let failure = self.unreturned_failure();
                return Some(failure.map_or(deadlock, |(it, _)| it));
            }
            _ => {}
        }
        None
    }

    /// A master's body has failed, in that step, and its tasks keep it from saying so.
    pub fn unreturned_failure(&self) -> Option<(Ending, usize)> {
        let (_, step) = self.unreturned?;
        Some((Ending::Failure(self.body_failure.clone()?), step))
    }

    /// `task` was running, and `said` is the end of standard error.
    pub fn judge_exit(
        &self,
        status: ExitStatus,
        task: Option<TaskId>,
        said: &str,
        names: &Names,
    ) -> Ending {
        if status.success() {
            return Ending::Well;
        }
        let exit = format!("the program ended with {status}{said}");
        // A panic in a destructor, during another panic, aborts the process.
        // That shows as a signal, or on Windows as a code outside this range.
        let is_by_panic = !matches!(status.code(), Some(0..PANICKED));
        let panic = self.first_raise(task, names).filter(|_| is_by_panic);
        Ending::Failure(match panic.or_else(|| self.body_failure.clone()) {
            Some(cause) if status.code() == Some(PANICKED) => cause,
            Some(cause) => format!("{cause}\n  {exit}"),
            None => exit,
        })
    }

    /// The running task, and the line that it has come from.
    pub fn whereabouts(&self, task: Option<TaskId>, names: &Names) -> String {
        let Some(task) = task else { return "the program".into() };
        let name = names.task(task);
        match self.places.get(&task) {
            Some(place) => format!("{name}, after {},", printable(place)),
            None => name.to_owned(),
        }
    }

    /// Where the task raised this, or else where it is.
    pub fn place_of(&self, task: TaskId, cause: &str) -> Option<&str> {
        let mut raised = self.raised.get(&Some(task)).into_iter().flatten();
        let own = raised.rfind(|it| it.cause == cause).map(|it| &it.place);
        own.or(self.places.get(&task)).map(String::as_str)
    }

    fn describe(&self, task: TaskId, cause: &str, names: &Names) -> String {
        let mut trail = self.trail(task, cause, names);
        if trail.is_empty() {
            trail.push(failed(
                names.task(task),
                self.place_of(task, cause),
                cause,
            ));
        }
        // These have their errors already, though they have not gone on yet.
        for (&caller, refusal) in &self.refusals {
            let line = reached(
                names.task(caller),
                self.place_of(caller, &refusal.error),
            );
            if refusal.trail.first() == trail.first() && !trail.contains(&line)
            {
                trail.push(line);
            }
        }
        trail.join("\n  ")
    }

    /// The way by which this error came to the task, if that is known.
    fn trail(&self, task: TaskId, error: &str, names: &Names) -> Vec<String> {
        let name = names.task(task);
        let place = self.place_of(task, error);
        let mut raised = self.raised.get(&Some(task)).into_iter().flatten();
        if raised.any(|it| it.cause == error) {
            return vec![failed(name, place, error)];
        }
        match self.refusals.get(&task) {
            Some(it) if it.error == error && !it.trail.is_empty() => {
                [&it.trail[..], &[reached(name, place)]].concat()
            }
            _ => vec![],
        }
    }

    fn first_raise(
        &self,
        task: Option<TaskId>,
        names: &Names,
    ) -> Option<String> {
        let first = self.raised.get(&task)?.first()?;
        let name = task.map_or("the program", |task| names.task(task));
        Some(failed(name, Some(&first.place), &first.cause))
    }
}

fn failed(name: &str, place: Option<&str>, cause: &str) -> String {
    format!("{name} failed{}: {}", at(place), printable(cause))
}

fn reached(name: &str, place: Option<&str>) -> String {
    format!("the failure reached {name}{}", at(place))
}

fn at(place: Option<&str>) -> String {
    place.map(|it| format!(" at {}", printable(it))).unwrap_or_default()
}
