//! Ada's exceptions, as values.

use std::any::Any;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::{fmt, thread};

use super::journal::note;

/// Why a call, an accept or a task did not go through.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Ada's `Tasking_Error`: the task that has this entry has ended.
    #[error("{0} was called, but its task has ended")]
    Ended(String),
    /// An exception of your own, from [`raise`] or a panic, with its cause.
    #[error("{0}")]
    Failed(String),
    /// Ada's `Program_Error`, with the rule that was broken.
    #[error("{0}")]
    Program(&'static str),
    /// A select took its `terminate` alternative. Pass this on with `?`: it
    /// ends the task, and the master does not count it as a failure.
    #[error("the task was told to terminate")]
    Terminated,
    /// Tasks wait for each other. Each line says who waits for whom, and why.
    #[error("deadlock:\n{0}")]
    Deadlock(String),
    /// The task, or the abortable part of its select, was aborted. Pass this
    /// on with `?`: it is no failure either.
    #[error("the task was aborted")]
    Aborted,
}

impl Error {
    /// Whether it asks for an end, and so is no failure.
    pub(super) fn is_ending(&self) -> bool {
        matches!(self, Self::Terminated | Self::Aborted)
    }
}

/// A `main` that returns an error prints this, so it keeps the line ends.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self {
            Self::Ended(_) => "Ended",
            Self::Failed(_) => "Failed",
            Self::Program(_) => "Program",
            Self::Terminated => "Terminated",
            Self::Aborted => "Aborted",
            Self::Deadlock(_) => return write!(f, "{self}"),
        };
        write!(f, "{kind}({self})")
    }
}

/// Ada's `raise`: `return raise("empty")` fails a task or an entry's body.
#[track_caller]
pub fn raise<T, E: From<Error>>(cause: impl ToString) -> Result<T, E> {
    let (cause, place) = (cause.to_string(), Location::caller());
    note!("at {} {}", place.line(), place.file());
    note!("raise {cause}");
    Err(Error::Failed(cause).into())
}

/// Unwinds a task that was told to end and goes on, as one does whose handler
/// catches every error. In Ada no handler can catch these two.
pub(super) fn insist(ending: Error) -> Error {
    if thread::panicking() {
        return ending;
    }
    resume_unwind(Box::new(Insisted(ending)))
}

struct Insisted(Error);

/// A panic, or the unwinding that [`insist`] began.
pub(super) struct Unwinding(Box<dyn Any + Send>);

pub(super) fn catching<T>(body: impl FnOnce() -> T) -> Result<T, Unwinding> {
    catch_unwind(AssertUnwindSafe(body)).map_err(Unwinding)
}

impl Unwinding {
    /// A panic counts as a [`raise`] of its message.
    pub fn error(&self) -> Error {
        match self.0.downcast_ref() {
            Some(Insisted(ending)) => ending.clone(),
            None => Error::Failed(message_of(&*self.0).to_owned()),
        }
    }

    pub fn resume(self) -> ! {
        resume_unwind(self.0)
    }
}

pub(super) fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref::<&str>().copied());
    message.unwrap_or("a panic with no message")
}
