//! What the module tells `lamport trace` and `lamport explore` about a run.
//! In an ordinary run nothing is noted.

use std::ffi::OsString;
use std::fmt::{self, Write};
use std::sync::LazyLock;
use std::time::Instant;
use std::{env, mem};

use parking_lot::Mutex;

/// Where the command that started this program listens.
pub static ADDRESS: LazyLock<Option<OsString>> =
    LazyLock::new(|| env::var_os("LAMPORT_SCHEDULER"));

/// Virtual time is told in nanoseconds since this instant.
pub static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

static UNSENT: Mutex<String> = Mutex::new(String::new());

pub fn is_kept() -> bool {
    ADDRESS.is_some()
}

/// Adds an event: a word, some numbers, and perhaps a text.
macro_rules! note {
    ($($event:tt)+) => {
        if $crate::rendezvous::journal::is_kept() {
            $crate::rendezvous::journal::add(format_args!($($event)+));
        }
    };
}
pub(super) use note;

/// A text may have line ends, so a zero byte ends the event.
pub fn add(event: fmt::Arguments) {
    let event = event.to_string().replace('\0', "\u{fffd}");
    write!(UNSENT.lock(), "{event}\0").expect("a string takes any text");
}

pub fn take() -> String {
    mem::take(&mut UNSENT.lock())
}

pub fn nanos(time: Instant) -> u128 {
    time.saturating_duration_since(*EPOCH).as_nanos()
}
