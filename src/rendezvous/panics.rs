//! Unwinding: by a panic, or because a task has to end and will not.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use super::error::Error;

/// Unwinds a task that has to end and goes on, as one does whose handler
/// catches every error. In Ada no handler can catch an abort or `terminate`.
pub fn insist(ending: Error) -> Error {
    if thread::panicking() {
        return ending;
    }
    unwind(ending)
}

/// Unwinds with no message, where there is no way to return the error.
pub fn unwind(error: Error) -> ! {
    resume_unwind(Box::new(Insisted(error)))
}

struct Insisted(Error);

/// A panic, or the unwinding that [`insist`] began.
pub struct Unwinding(Box<dyn Any + Send>);

pub fn catching<T>(body: impl FnOnce() -> T) -> Result<T, Unwinding> {
    catch_unwind(AssertUnwindSafe(body)).map_err(Unwinding)
}

impl Unwinding {
    /// A panic counts as a `raise` of its message.
    pub fn error(&self) -> Error {
        match self.0.downcast_ref() {
            Some(Insisted(ending)) => ending.clone(),
            None => Error::Failed(message_of(&*self.0).to_owned()),
        }
    }

    /// Whether it is a panic, whose message Rust has printed.
    pub fn is_panic(&self) -> bool {
        !self.0.is::<Insisted>()
    }

    pub fn resume(self) -> ! {
        resume_unwind(self.0)
    }
}

pub fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(panic.downcast_ref::<&str>().copied());
    message.unwrap_or("a panic with no message")
}
