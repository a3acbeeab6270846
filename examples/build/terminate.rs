//! What version 4 adds: a master, which ends its tasks when all offer to end.

use super::kernel::{News::*, State::*, *};

// ANCHOR: master
/// An entry that only the master calls.
pub const TERMINATE: Name = "terminate";

fn offers_to_end(state: &State) -> bool {
    matches!(state, Accepting(open) if open.contains(&TERMINATE))
}

pub fn master(body: impl FnOnce(Name)) {
    let me = "master";
    body(me);
    KERNEL.lock().tasks.remove(me);

    let mut kernel = until(|k| k.tasks.values().all(offers_to_end));
    for task in kernel.tasks.keys().copied().collect::<Vec<_>>() {
        let order = Call { caller: me, entry: TERMINATE, argument: 0 };
        kernel.wake(task, Called(order));
    }
    CHANGED.wait_while(&mut kernel, |k| !k.tasks.is_empty());
}
// ANCHOR_END: master
