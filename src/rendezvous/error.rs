//! Ada's exceptions, as values.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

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
    /// No task of a master can go on. Each line says who waits for whom.
    #[error("deadlock:\n{0}")]
    Deadlock(String),
}

/// A `main` that returns an error prints this, so it keeps the line ends.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self {
            Self::Ended(_) => "Ended",
            Self::Failed(_) => "Failed",
            Self::Program(_) => "Program",
            Self::Terminated => "Terminated",
            Self::Deadlock(_) => "Deadlock",
        };
        write!(f, "{kind}({self})")
    }
}

/// Ada's `raise`: `return raise("empty")` fails a task or an entry's body.
pub fn raise<T, E: From<Error>>(cause: impl ToString) -> Result<T, E> {
    Err(Error::Failed(cause.to_string()).into())
}

/// Runs `body`, and treats a panic as a [`raise`] with its message.
pub(super) fn catching<T, E: From<Error>>(
    body: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied());
        raise(message.unwrap_or("a panic with no message"))
    })
}
