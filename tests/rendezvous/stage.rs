//! What the tests share: ways to put events in order.

use std::thread;
pub use std::time::{Duration, Instant};

pub use lamport_rendezvous::rendezvous::Timed::{Served, Withdrawn};
pub use lamport_rendezvous::rendezvous::*;
use parking_lot::Mutex;
use support::process::{HANG, without_hanging};

/// A limit that a test waits out. No outcome depends on its length.
pub const SHORT: Duration = Duration::from_millis(10);

/// A limit that no test reaches.
pub const LONG: Duration = Duration::from_secs(3600);

pub type Outcome = Result<(), Error>;

pub const ABORTED: Outcome = Err(Error::Aborted);

entries! {
    pub struct Two { pub a: Entry, pub b: Entry }
}

/// Fails if `body` fails or hangs.
#[track_caller]
pub fn check(body: impl FnOnce() -> Outcome + Send + 'static) {
    assert_eq!(without_hanging(body), Ok(()));
}

#[track_caller]
pub fn until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < HANG, "it never came true");
        thread::yield_now();
    }
}

/// Starts a task, and returns once it is the last in the queue of `entry`.
pub fn queue<'scope, A: Send + 'static, R: Send + 'static>(
    m: Master<'scope, '_>,
    entry: &Entry<A, R>,
    caller: impl FnOnce() -> Outcome + Send + 'scope,
) {
    let before = entry.count();
    m.spawn("caller", caller);
    until(|| entry.count() > before);
}

/// A task's body that accepts calls until it may terminate.
pub fn server(me: Me<Entry>) -> Outcome {
    loop {
        select! { accept(me) or terminate }?;
    }
}

/// A protected entry that waits for its variable to be true.
pub fn gate() -> Protected<Entry, bool> {
    Protected::<Entry, _>::new("gate", false, |open, me| {
        me.when(*open, |()| Ok(()));
    })
}

pub struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

pub fn open<E: Entries>(object: &Protected<E, bool>) -> Outcome {
    object.procedure(|open| *open = true);
    Ok(())
}

pub fn ended<T>(entry: &str) -> Result<T, Error> {
    Err(Error::Ended(entry.into()))
}

/// Events from several tasks, in the order in which they happened.
#[derive(Default)]
pub struct Log(Mutex<Vec<String>>);

impl Log {
    pub fn add(&self, event: impl ToString) {
        self.0.lock().push(event.to_string());
    }

    pub fn text(&self) -> String {
        self.0.lock().join(", ")
    }
}
