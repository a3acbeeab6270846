//! The clock, real or virtual.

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
