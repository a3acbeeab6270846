//! What version 5 adds: a body that passes its call on to another entry.

use super::kernel::{State::*, *};

// ANCHOR: requeue
pub fn requeue_with_abort(call: Call, entry: Name) {
    KERNEL.lock().deliver(Call { entry, ..call });
}

pub fn requeue(call: Call, entry: Name) {
    let mut kernel = KERNEL.lock();
    kernel.deliver(Call { entry, ..call });
    kernel.set(call.caller, Held);
}
// ANCHOR_END: requeue
