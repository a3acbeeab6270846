//! `accept … do`, made of channels.

use std::thread;

use crossbeam_channel::{Sender, bounded};

use super::Error;

// ANCHOR: call
/// A call of an entry whose accept has a body.
pub struct Call<T> {
    /// Ada's `in` parameters.
    pub arguments: T, // [60b]
    /// Sending on it is the `end` of the accept.
    pub reply: Sender<()>, // [60c]
}

/// Returns once the accept's body has run.
pub fn call<T>(
    entry: &Sender<Call<T>>,
    arguments: T, // Moves to the server.
) -> Result<(), Error> {
    let (reply, done) = bounded(1);
    let call = Call { arguments, reply };
    entry.send(call).or(Err(Error::Ended))?; // [60a]
    if done.is_empty() {
        thread::yield_now(); // Only for speed.
    }
    done.recv().or(Err(Error::Ended)) // [60c]
}
// ANCHOR_END: call
