//! The `raise` statement.

use std::panic::Location;

use super::control::client;
use super::control::protocol::{Event, spell};
use super::error::Error;

/// Ada's `raise`: `return raise("empty")` fails a task or an entry's body.
#[track_caller]
pub fn raise<T, E: From<Error>>(cause: impl ToString) -> Result<T, E> {
    let (cause, place) = (cause.to_string(), Location::caller());
    client::note(|| Event::Raised {
        cause: cause.clone(),
        place: spell(place),
        is_panic: false,
    });
    Err(Error::Failed(cause).into())
}
