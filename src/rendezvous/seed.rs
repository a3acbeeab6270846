//! What makes a run random, and yet lets it be repeated.

use std::hash::{BuildHasher, RandomState};

use super::current::as_task;
use super::{journal, scheduler};

/// Ada's `Reset (Generator)`: a seed for the generator of your choice. It is
/// new each time, but `lamport explore` can repeat a run with the same seeds.
pub fn seed() -> u64 {
    if journal::is_kept() {
        return as_task(|_| scheduler::seed());
    }
    RandomState::new().hash_one(())
}
