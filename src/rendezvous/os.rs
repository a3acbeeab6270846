//! All that the module takes from the system: locks, threads and sleep.
//!
//! Its tests for races put shuttle's versions in this file's place.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, Thread};
pub use std::thread::{Scope, scope};
pub use std::thread_local;
use std::time::{Duration, Instant};

pub use parking_lot::Mutex;

use super::kernel::Kernel;

pub static KERNEL: Mutex<Kernel> = Mutex::new(Kernel::new());

pub fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    name: &str,
    body: impl FnOnce() + Send + 'scope,
) {
    let named = thread::Builder::new().name(name.to_owned());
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
        self.rung.store(true, Release);
        self.sleeper.unpark();
    }

    /// Returns false if the deadline came first.
    pub fn wait(&self, deadline: Option<Instant>) -> bool {
        let mut yields = 0..YIELDS;
        while !self.rung.swap(false, Acquire) {
            match deadline.map(|at| at.checked_duration_since(Instant::now())) {
                Some(None) => return false,
                Some(Some(left)) => thread::park_timeout(left),
                None if yields.next().is_some() && yield_if_it_pays() => {}
                None => thread::park(),
            }
        }
        true
    }
}

/// A partner often answers in less time than it takes to sleep and wake.
const YIELDS: u32 = 8;

/// A yield this long gave the core to a busy thread for a whole time slice.
const SLOW_YIELD: Duration = Duration::from_micros(800);

/// After a slow yield, nobody yields for this many times as long.
const PAUSE: u32 = 100;

fn yield_if_it_pays() -> bool {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    static PAUSED_UNTIL_MICROS: AtomicU64 = AtomicU64::new(0);

    let before = START.elapsed();
    if (before.as_micros() as u64) < PAUSED_UNTIL_MICROS.load(Relaxed) {
        return false;
    }
    thread::yield_now();
    let took = START.elapsed() - before;
    if took > SLOW_YIELD {
        let until = before + (took * PAUSE).min(Duration::from_secs(1));
        PAUSED_UNTIL_MICROS.store(until.as_micros() as u64, Relaxed);
    }
    true
}
