//! What version 2 adds: calls that queue, and can be counted and withdrawn.

use std::time::Duration;

use super::kernel::{News::*, State::*, *};

impl Kernel {
    // ANCHOR: deliver
    /// Hands the call to a task that waits for it, or else queues it.
    pub fn deliver(&mut self, call: Call) {
        let server = self.tasks.iter().find(|(_, state)| {
            matches!(state, Accepting(open) if open.contains(&call.entry))
        });
        if let Some((&server, _)) = server {
            self.set(call.caller, Held);
            self.wake(server, Called(call));
        } else {
            self.set(call.caller, Queued(call.entry));
            self.queue.push(call);
        }
    }

    /// Takes the entry's oldest call, which can then no longer leave.
    pub fn dequeue(&mut self, entry: Name) -> Option<Call> {
        let place = self.queue.iter().position(|call| call.entry == entry)?;
        let call = self.queue.remove(place);
        self.set(call.caller, Held);
        Some(call)
    }

    pub fn count(&self, entry: Name) -> usize {
        self.queue.iter().filter(|call| call.entry == entry).count()
    }
    // ANCHOR_END: deliver
}

// ANCHOR: call
pub fn call(me: Name, entry: Name, argument: u32) -> u32 {
    KERNEL.lock().deliver(Call { caller: me, entry, argument });
    let Served(result) = sleep(me) else { unreachable!() };
    result
}

pub fn accept(me: Name, entry: Name, body: impl FnOnce(u32) -> u32) {
    let mut kernel = KERNEL.lock();
    match kernel.dequeue(entry) {
        Some(call) => kernel.wake(me, Called(call)),
        None => kernel.set(me, Accepting(vec![entry])),
    }
    drop(kernel);
    let Called(call) = sleep(me) else { unreachable!() };
    let result = body(call.argument);
    reply(call, result);
}

pub fn reply(call: Call, result: u32) {
    KERNEL.lock().wake(call.caller, Served(result));
}

pub fn sleep(me: Name) -> News {
    until(|k| k.news.contains_key(me)).news.remove(me).unwrap()
}
// ANCHOR_END: call

/// The time limit of every timed call.
pub const LIMIT: Duration = Duration::from_millis(20);

// ANCHOR: timed
/// `None` if the call was withdrawn.
pub fn timed_call(me: Name, entry: Name, argument: u32) -> Option<u32> {
    let mut kernel = KERNEL.lock();
    kernel.deliver(Call { caller: me, entry, argument });
    CHANGED.wait_while_for(&mut kernel, |k| k.tasks[me] != Running, LIMIT);
    // The time may be up, but a call that is held cannot leave.
    CHANGED.wait_while(&mut kernel, |k| k.tasks[me] == Held);
    if let Some(Served(result)) = kernel.news.remove(me) {
        return Some(result);
    }
    kernel.queue.retain(|call| call.caller != me);
    kernel.set(me, Running);
    None
}
// ANCHOR_END: timed
