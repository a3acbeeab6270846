//! Who waits for what. One lock covers all of it, so a call is never seen half
//! way between two places. No code of yours runs under that lock, and only the
//! kernel's own methods change its records.

mod aborts;
mod accepts;
mod calls;
mod deadlock;
mod failures;
mod locks;
mod masters;
mod objects;
mod records;
mod report;
mod stepping;
mod tasks;

use std::sync::Arc;
use std::time::Duration;

pub use records::{
    Alternative, Answer, Call, Chosen, Holder, LockWaiter, Object, Parcel,
    Place, Prospect, Timer, Trigger,
};
use records::{
    CallRecord, EntryRecord, MasterRecord, ObjectRecord, TaskRecord,
};
use stepping::records::Stepping;
pub use stepping::records::{Before, Stop};

use super::ids::{CallId, EntryId, MasterId, ObjectId, Table, TaskId};
use super::os::{Bell, global};

global!(KERNEL: Kernel = Kernel::new());

pub struct Kernel {
    // ANCHOR: kernel
    tasks: Table<TaskId, TaskRecord>,
    entries: Table<EntryId, EntryRecord>,
    calls: Table<CallId, CallRecord>,
    objects: Table<ObjectId, ObjectRecord>,
    masters: Table<MasterId, MasterRecord>,
    // ANCHOR_END: kernel
    /// How many tasks have been started.
    started: u64,
    /// Tasks that have begun to wait, or have ended, under this lock.
    to_review: Vec<TaskId>,
    to_ring: Vec<Arc<Bell>>,
    /// Tasks that are inside one object, and wait to enter another.
    lock_waiters: Vec<LockWaiter>,
    /// Only under `lamport trace` and `lamport explore`. Then no record but a
    /// call's is ever removed, so that a number means one thing in a whole run.
    stepping: Option<Box<Stepping>>,
}

/// Runs `change` under the lock. Bells ring after it, so that nobody wakes only
/// to wait for the lock.
pub fn with_kernel<T>(change: impl FnOnce(&mut Kernel) -> T) -> T {
    let mut kernel = KERNEL.lock();
    let result = change(&mut kernel);
    // Each may have been the last that was running. A `terminate` at any depth
    // may free the others, so a deadlock is looked for only after it.
    while let Some(task) = kernel.to_review.pop() {
        kernel.terminate_masters_of(task);
        kernel.look_for_deadlock(task);
    }
    // As a rule there is one at most, and then the list keeps its memory.
    let last = kernel.to_ring.pop();
    let others = kernel.to_ring.split_off(0);
    drop(kernel);
    others.iter().chain(&last).for_each(|bell| bell.ring());
    result
}

/// Whether this thread has the lock itself, since any other would soon release it.
pub fn is_inside_kernel() -> bool {
    KERNEL.0.try_lock_for(Duration::from_secs(2)).is_none()
}

impl Kernel {
    const fn new() -> Self {
        Self {
            tasks: Table::new(),
            entries: Table::new(),
            calls: Table::new(),
            objects: Table::new(),
            masters: Table::new(),
            started: 0,
            to_review: Vec::new(),
            to_ring: Vec::new(),
            lock_waiters: Vec::new(),
            stepping: None,
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        let Self { tasks, entries, calls, objects, masters, .. } = self;
        tasks.is_empty()
            && entries.is_empty()
            && calls.is_empty()
            && objects.is_empty()
            && masters.is_empty()
    }
}
