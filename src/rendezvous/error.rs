//! Ada's exceptions, as values.

use std::fmt;

use parking_lot::Mutex;

/// Why a call, an accept or a task did not go through.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Ada's `Tasking_Error`: the task that has this entry has ended.
    #[error("{0} was called, but its task has ended")]
    Ended(String),
    /// An exception of your own, from [`raise`](super::raise()) or a panic, with its cause.
    #[error("{0}")]
    Failed(String),
    /// Ada's `Program_Error`, with the rule that was broken. Its message may say
    /// more, such as where.
    #[error("{}", in_full(.0))]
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

/// The messages that say more than their rule. Each is kept once, and for ever.
static EXPLAINED: Mutex<Vec<&str>> = Mutex::new(vec![]);

/// The message that this rule is the start of, or else the rule alone.
fn in_full(rule: &'static str) -> &'static str {
    let messages = EXPLAINED.lock();
    messages.iter().find(|it| it.as_ptr() == rule.as_ptr()).unwrap_or(&rule)
}

impl Error {
    /// An [`Error::Program`] that programs can match by its rule alone, and whose
    /// message goes on with `more`. It borrows the start of that message.
    pub(super) fn explained(rule: &str, more: &str) -> Self {
        let message = format!("{rule}{more}");
        let mut messages = EXPLAINED.lock();
        let known = messages.iter().copied().find(|it| *it == message);
        let message = known.unwrap_or_else(|| message.leak());
        if known.is_none() {
            messages.push(message);
        }
        Self::Program(&message[..rule.len()])
    }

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
