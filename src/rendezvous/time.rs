//! The clock, real or virtual.

use std::time::Instant;

use super::control::client;
use super::deadline::{Deadline, Limit};
use super::kernel::with_kernel;

/// Ada's `Clock`. Under `lamport trace` and `lamport explore` time is virtual,
/// so take every deadline from here and not from [`Instant::now`].
pub fn clock() -> Instant {
    if client::is_on() {
        with_kernel(|k| k.read_clock())
    } else {
        Instant::now()
    }
}

/// Starts the time limits of one statement, all at the same moment.
pub fn start_all(limits: &[Limit]) -> Vec<Deadline> {
    if client::is_on() {
        return with_kernel(|k| k.virtual_deadlines(limits));
    }
    let now = Instant::now();
    let start = |limit: &Limit| match *limit {
        Limit::After(delay) => Deadline::Real(now + delay),
        Limit::At(instant) => Deadline::Real(instant),
    };
    limits.iter().map(start).collect()
}

pub fn start(limit: Limit) -> Deadline {
    start_all(&[limit]).remove(0)
}
