//! The error for a barrier that panics.

use std::cell::RefCell;
use std::sync::Once;
use std::{panic, thread};

use super::control::protocol::spell;
use super::error::Error;
use super::panics::catching;

const ADVICE: &str = "Every barrier is read in every action, even with no \
    caller. Write it so that it cannot panic, as in `!items.is_empty() && …`, \
    or begin it with `me.entry.count() > 0 && …`";

thread_local! {
    /// `Some` while this thread reads the barriers to see where one panics.
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Only a hook is told where a panic began. So this installs one, and has
/// `read_barriers` panic again, with no message.
pub fn panicked(read_barriers: impl FnOnce()) -> Error {
    static HOOK: Once = Once::new();
    if !thread::panicking() {
        HOOK.call_once(install_hook);
    }
    PLACE.set(Some(String::new()));
    drop(catching(read_barriers));
    let at = PLACE.take().unwrap_or_default();
    Error::explained("a barrier panicked", &format!("{at}. {ADVICE}"))
}

fn install_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.location() {
        Some(place)
            if PLACE.try_with(|it| it.borrow().is_some()) == Ok(true) =>
        {
            PLACE.set(Some(format!(" at {}", spell(place))));
        }
        _ => usual(panic),
    }));
}
