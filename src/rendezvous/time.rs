//! The clock and the seed: what differs from run to run, unless it is replayed.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::{journal, scheduler};

/// Ada's `Clock`. Under `lamport trace` and `lamport explore` time is virtual,
/// so take every deadline from here and not from [`Instant::now`].
pub fn clock() -> Instant {
    if journal::is_kept() { scheduler::now() } else { Instant::now() }
}

/// `Instant` overflows where a `Duration` does not, so ten years is the most.
pub fn after(delay: Duration) -> Instant {
    clock() + delay.min(Duration::from_secs(10 * 365 * 24 * 3600))
}

/// Ada's `Reset (Generator)`: a seed for the generator of your choice. It is
/// new each time, but `lamport explore` can repeat a run with the same seeds.
pub fn seed() -> u64 {
    if journal::is_kept() {
        return scheduler::seed();
    }
    RandomState::new().hash_one(())
}
