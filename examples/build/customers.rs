//! The customers that version 4 fails and version 5 serves.

use super::kernel::{State::*, *};
use super::queue::{call, timed_call};

// ANCHOR: customers
/// The shelf has three items. Returns what the small order got.
pub fn big_then_small(me: Name) -> Option<u32> {
    let big = start("big", |me| _ = call(me, "take", 5));
    until(|k| k.tasks["big"] != Running && k.is_accepting("shelf")).print();
    let small = timed_call(me, "take", 2);
    call(me, "put", 4);
    big.join().unwrap();
    small
}
// ANCHOR_END: customers
