//! Flushes standard output after a step, so that a piece of a line is shown
//! with the step that printed it.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

/// A flush that takes this many ticks waits for a lock that a stopped task holds.
/// A pause of the whole machine uses up only one of them.
const MOST_TICKS: usize = 100;
const TICK: Duration = Duration::from_millis(5);

/// A thread of its own, since std has no way to try that lock.
pub struct Flusher {
    requests: Sender<()>,
    done: Receiver<()>,
}

impl Flusher {
    pub fn start() -> Self {
        let (requests, requested) = channel();
        let (flushed, done) = channel();
        thread::spawn(move || {
            for () in requested {
                io::stdout().flush().ok();
                flushed.send(()).ok();
            }
        });
        Self { requests, done }
    }

    /// Returns false if it is stuck, and then must not be asked again.
    pub fn flush(&self) -> bool {
        self.requests.send(()).ok();
        (0..MOST_TICKS).any(|_| self.done.recv_timeout(TICK).is_ok())
    }
}
