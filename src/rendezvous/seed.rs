//! What makes a run random, and yet lets it be repeated.

use std::hash::{BuildHasher, RandomState};

use super::control::client;
use super::control::protocol::Event;
use super::current::as_task;
use super::kernel::with_kernel;

/// Ada's `Reset (Generator)`: a seed for the generator of your choice. It is
/// new each time, but `lamport explore` can repeat a run with the same seeds.
pub fn seed() -> u64 {
    if client::is_on() {
        client::note_now(|| Event::UsedSeed);
        return as_task(|_| with_kernel(|k| k.next_seed()));
    }
    RandomState::new().hash_one(())
}
