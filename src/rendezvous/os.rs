//! All that the module takes from the system: locks, threads and sleep.
//!
//! Its tests for races put shuttle's versions in this file's place.

mod linger;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::thread::{self, Thread};
pub use std::thread::{Scope, scope};
pub use std::thread_local;
use std::time::Instant;

pub use parking_lot::Mutex;
use parking_lot::MutexGuard;

/// Declares one value for the whole program, under a lock.
macro_rules! global {
    ($name:ident: $type:ty = $value:expr) => {
        static $name: super::os::KernelLock<$type> =
            super::os::KernelLock(parking_lot::Mutex::new($value));
    };
}
pub(super) use global;

/// A lock under which nobody waits, so it is never held for long.
pub struct KernelLock<T>(pub Mutex<T>);

impl<T> KernelLock<T> {
    pub fn lock(&self) -> MutexGuard<'_, T> {
        linger::for_lock(&self.0).unwrap_or_else(|| self.0.lock())
    }
}

pub fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    name: &str,
    body: impl FnOnce() + Send + 'scope,
) {
    // A thread's name cannot have a zero byte, though a task's can.
    let named = thread::Builder::new().name(name.replace('\0', "\\0"));
    named.spawn_scoped(scope, body).expect("cannot start a thread");
}

/// Wakes one thread. A ring that comes before the wait is not lost.
pub struct Bell {
    rung: AtomicBool,
    sleeper: Thread,
}

impl Bell {
    /// The bell of the current thread.
    pub fn new() -> Self {
        Self { rung: AtomicBool::new(false), sleeper: thread::current() }
    }

    pub fn ring(&self) {
        linger::note_progress();
        self.rung.store(true, Release);
        self.sleeper.unpark();
    }

    /// Stays awake for a moment, in case it rings. Only for speed.
    pub fn linger(&self, at_barrier: bool) {
        linger::until(|| self.rung.load(Relaxed), at_barrier);
    }

    /// Returns false if the deadline came first.
    pub fn wait(&self, deadline: Option<Instant>) -> bool {
        while !self.rung.swap(false, Acquire) {
            match deadline.map(|at| at.checked_duration_since(Instant::now())) {
                Some(None) => return false,
                Some(Some(left)) => thread::park_timeout(left),
                None => thread::park(),
            }
        }
        true
    }
}
