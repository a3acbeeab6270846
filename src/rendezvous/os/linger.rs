//! A partner often answers in less time than it takes to sleep and wake, so a
//! task first yields its core. The module is correct without this file.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{hint, thread};

use parking_lot::{Mutex, MutexGuard, RwLock};

/// How often to let another thread have the core before sleeping. With more
/// cores a sleep costs more, because it may leave one idle. But each turn costs a
/// switch, so a task that has long to wait should not take many.
const TURNS_ON_ONE_CORE: u32 = 2;
const TURNS_ON_MORE: u32 = 6;
/// A yield this short found nobody else to run, so it cost nothing.
const IDLE_YIELD: Duration = Duration::from_nanos(1500);
/// How long to go on with those: about two wake-ups of an idle core.
const IDLE_LIMIT: Duration = Duration::from_micros(50);
/// A yield this long, plus `TURN` for each of our tasks that ran meanwhile,
/// gave a whole time slice to a busy thread.
const SLOW_YIELD: Duration = Duration::from_millis(1);
const TURN: Duration = Duration::from_micros(20);
/// After a slow yield, nobody yields for this many times as long, up to a limit.
const PAUSE: u32 = 4;
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// How often to try a lock whose holder is about to release it.
const LOCK_TRIES: u32 = 100;

static WAKE_UPS: AtomicU32 = AtomicU32::new(0);
static PAUSED_UNTIL: RwLock<Option<Instant>> = RwLock::new(None);
static ONE_CORE: LazyLock<bool> = LazyLock::new(|| {
    thread::available_parallelism().is_ok_and(|n| n.get() == 1)
});

pub fn note_progress() {
    WAKE_UPS.fetch_add(1, Relaxed);
}

/// Here a yield does not pay. `lock` would soon make one, and the thread would then
/// wait behind all the others that are ready.
pub fn for_lock<T>(lock: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    for _ in 0..LOCK_TRIES {
        match lock.try_lock() {
            None => hint::spin_loop(),
            guard => return guard,
        }
    }
    None
}

pub fn until(is_over: impl Fn() -> bool, at_barrier: bool) {
    // On one core, the next thread to run is seldom the one that opens it.
    if is_over() || at_barrier && *ONE_CORE {
        return;
    }
    let start = Instant::now();
    if Some(start) < *PAUSED_UNTIL.read() {
        return;
    }
    let mut turns = if *ONE_CORE { TURNS_ON_ONE_CORE } else { TURNS_ON_MORE };
    let mut before = start;
    while !is_over() {
        let wake_ups = WAKE_UPS.load(Relaxed);
        thread::yield_now();
        let now = Instant::now();
        let (took, ours) =
            (now - before, WAKE_UPS.load(Relaxed).wrapping_sub(wake_ups));
        if took > SLOW_YIELD + TURN * ours {
            *PAUSED_UNTIL.write() = Some(now + LONGEST_PAUSE.min(took * PAUSE));
            return;
        }
        turns -= u32::from(took > IDLE_YIELD);
        if turns == 0 || took <= IDLE_YIELD && now > start + IDLE_LIMIT {
            return;
        }
        before = now;
    }
}
