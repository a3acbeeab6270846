//! Tells an answer that waits from one that polls or gives up.

use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Select, Sender};

use crate::Rejection;

pub const NOW: Duration = Duration::ZERO;

/// How late a slow partner is: later than a time-out of five seconds.
pub const LATE: Duration = Duration::from_secs(6);

/// What no judge of a channel can see. A `Right.` ends with it.
pub fn not_judged() -> String {
    format!(
        "Not judged: a time-out of over {LATE:?}, a loop of timed waits, and \
         polling for a reply."
    )
}

pub fn polls(who: &str, operation: &str) -> Rejection {
    Rejection::Wrong(format!(
        "{who} never blocks in {operation}. Does it poll, or loop? Ada's tasks \
         sleep until their partner comes."
    ))
}

/// Is a receiver blocked on this channel of capacity zero? Sends nothing.
pub fn is_awaited<T>(channel: &Sender<T>) -> bool {
    let mut select = Select::new();
    select.send(channel);
    select.try_ready().is_ok()
}

/// Is a sender blocked on this channel of capacity zero? Takes nothing.
pub fn is_offered<T>(channel: &Receiver<T>) -> bool {
    let mut select = Select::new();
    select.recv(channel);
    select.try_ready().is_ok()
}

/// Plays slow scenes at once, so that together they last as long as one.
/// Returns the rejection of the first in the list that has one.
pub fn side_by_side<S: Send>(
    scenes: impl IntoIterator<Item = S>,
    play: impl Fn(S) -> Result<(), Rejection> + Sync,
) -> Result<(), Rejection> {
    thread::scope(|scope| {
        let start = |scene| scope.spawn(|| play(scene));
        let playing: Vec<_> = scenes.into_iter().map(start).collect();
        playing.into_iter().try_for_each(|scene| scene.join().expect("a judge"))
    })
}
