//! Whether a run has failed, and whose code is to blame.

use std::collections::{BTreeMap, HashMap};
use std::process::ExitStatus;

use super::ending::Ending;
use super::names::Names;
use crate::rendezvous::control::protocol::{Event, Note, Offer, Party};
use crate::rendezvous::ids::{MasterId, TaskId};
use crate::text::printable;

/// Rust's exit status if `main` returns an error, and if it panics.
const MAIN_FAILED: u8 = 1;
const PANICKED: u8 = 101;

/// If a destructor panics during another panic, Rust adds this third one, and
/// aborts the process.
const DOUBLE_PANIC: &str = "panic in a destructor during cleanup";

#[derive(Default)]
pub struct Blame {
    /// Each task's `raise`s and panics since it last called, waited or delayed.
    raised: HashMap<Option<TaskId>, Vec<Raised>>,
    /// All its panics, since its destructors may call while it unwinds.
    panics: HashMap<Option<TaskId>, Vec<Raised>>,
    /// The error with which each task's last call was refused, and whose entry
    /// that was.
    refusals: BTreeMap<TaskId, Refusal>,
    /// The line that each task was last at.
    places: HashMap<TaskId, String>,
    /// The failures of masters' bodies that their masters have yet to return.
    unreturned: Vec<BodyFailure>,
    /// The last that has been returned, and whether the program has gone on since.
    returned: Option<BodyFailure>,
    has_gone_on: bool,
}

#[derive(Clone)]
struct Raised {
    cause: String,
    place: String,
}

pub struct BodyFailure {
    master: MasterId,
    pub step: usize,
    cause: String,
    pub description: String,
}

struct Refusal {
    error: String,
    /// Whose code failed, and then each task that this reached before.
    trail: Vec<String>,
}

impl Blame {
    pub fn begin_step(&mut self, offer: &Offer) {
        if let Some(place) = &offer.place {
            self.places.insert(offer.step.task, place.clone());
        }
        self.has_gone_on |= offer.action.is_counted();
    }

    /// Returns the run's ending, if this event is one.
    pub fn see(&mut self, note: &Note, names: &Names) -> Option<Ending> {
        match (&note.event, note.task) {
            (Event::Raised { cause, place, is_panic }, task) => {
                let raised =
                    Raised { cause: cause.clone(), place: place.clone() };
                if *is_panic {
                    self.panics.entry(task).or_default().push(raised.clone());
                }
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
                    trail.extend(self.first_raise(culprit, names));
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
            (&Event::BodyFailed { master, ref cause }, Some(task)) => {
                self.unreturned.push(BodyFailure {
                    master,
                    step: note.step,
                    cause: cause.clone(),
                    description: self.describe(task, cause, names),
                });
            }
            (&Event::Left { master }, _) => {
                let mut own =
                    self.unreturned.extract_if(.., |it| it.master == master);
                self.returned = own.next();
                self.has_gone_on = false;
            }
            (Event::Deadlock { report }, _) => {
                let lines = Vec::from_iter(report.lines().map(printable));
                let deadlock = Ending::Deadlock(lines.join("\n"));
                let failure = self.unreturned_failure();
                return Some(failure.map_or(deadlock, |it| {
                    Ending::Failure(it.description.clone())
                }));
            }
            _ => {}
        }
        None
    }

    /// A master's body has failed, and its tasks keep it from saying so.
    pub fn unreturned_failure(&self) -> Option<&BodyFailure> {
        self.unreturned.first()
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
        // An abort shows as a signal, or on Windows as a code that is no byte.
        let code = status.code().and_then(|code| u8::try_from(code).ok());
        let may_be_panic = code.is_none_or(|code| code == PANICKED);
        let panic = self.fatal_panic(task).filter(|_| may_be_panic);
        let name = task.map_or("the program", |task| names.task(task));
        let returned = self.returned.as_ref().filter(|it| {
            // A program that goes on has handled it, unless it then passes it on.
            !self.has_gone_on || panic.is_some() || it.is_from_main(code, said)
        });
        let body = returned.or(self.unreturned.first());
        let cause = match (panic, body) {
            // The panic has only passed that failure on, as `unwrap` does.
            (Some(panic), Some(body)) if panic.cause.contains(&body.cause) => {
                Some(body.description.clone())
            }
            (Some(panic), _) => Some(panic.describe(name)),
            (None, body) => body.map(|it| it.description.clone()),
        };
        Ending::Failure(match cause {
            Some(cause) if code == Some(PANICKED) => cause,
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

    fn first_raise(&self, task: TaskId, names: &Names) -> Option<String> {
        let first = self.raised.get(&Some(task))?.first()?;
        Some(first.describe(names.task(task)))
    }

    /// The one that has ended the process, if any has. Those before were caught.
    fn fatal_panic(&self, task: Option<TaskId>) -> Option<&Raised> {
        match &self.panics.get(&task)?[..] {
            [.., first, _, last] if last.cause == DOUBLE_PANIC => Some(first),
            panics => panics.last(),
        }
    }
}

impl BodyFailure {
    /// Whether `main` has returned it, as Rust then says last on standard error.
    fn is_from_main(&self, code: Option<u8>, said: &str) -> bool {
        let last_line = said.lines().last().unwrap_or_default();
        code == Some(MAIN_FAILED) && last_line.contains(&self.cause)
    }
}

impl Raised {
    fn describe(&self, name: &str) -> String {
        failed(name, Some(&self.place), &self.cause)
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
