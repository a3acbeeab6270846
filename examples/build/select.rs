//! What version 3 adds: a wait at several entries, each behind a guard.

use super::kernel::{News::*, State::*, *};
use super::queue::sleep;

// ANCHOR: choose
/// Each alternative is a guard and an entry. Whoever gets the call must
/// `reply` to it.
pub fn select(me: Name, alternatives: &[(bool, Name)]) -> Call {
    let open: Vec<Name> = alternatives
        .iter()
        .filter_map(|&(guard, entry)| guard.then_some(entry))
        .collect();
    assert!(!open.is_empty(), "every alternative is closed");

    let mut kernel = KERNEL.lock();
    match open.iter().find_map(|entry| kernel.dequeue(entry)) {
        Some(call) => kernel.wake(me, Called(call)),
        None => kernel.set(me, Accepting(open)),
    }
    drop(kernel);
    let Called(call) = sleep(me) else { unreachable!() };
    call
}
// ANCHOR_END: choose
