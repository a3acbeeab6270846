//! A protected action may enter another object, so locks can form a circle.

use std::sync::atomic::Ordering::Relaxed;

use super::Kernel;
use super::records::*;
use crate::rendezvous::control::protocol::{Event, spell};
use crate::rendezvous::error::Error;
use crate::rendezvous::ids::*;

impl Kernel {
    /// A task that holds one lock is about to wait for another. Returns the
    /// deadlock instead, if it would close a circle.
    pub fn await_lock(&mut self, waiter: LockWaiter) -> Result<(), Error> {
        let mut circle = vec![&waiter];
        loop {
            let holder = self.holder(circle[circle.len() - 1].object);
            if holder == waiter.thread {
                break;
            }
            // A holder that does not wait itself will let go in time.
            match self.lock_waiters.iter().find(|it| it.thread == holder) {
                Some(next) if circle.iter().all(|it| it.thread != holder) => {
                    circle.push(next)
                }
                _ => {
                    self.lock_waiters.push(waiter);
                    return Ok(());
                }
            }
        }
        let report = self.describe_locks(&circle);
        self.note(Event::Deadlock { report: report.clone() });
        Err(Error::Deadlock(report))
    }

    /// The task has the lock that it waited for.
    pub fn end_lock_wait(&mut self, task: TaskId) {
        self.lock_waiters.retain(|waiter| waiter.task != task);
    }

    /// Whether that thread is in an action of the object that has this entry.
    pub fn is_inside_owner(&self, thread: usize, entry: EntryId) -> bool {
        match self.entries[entry].open_owner() {
            Some(Owner::Object(object)) => self.holder(object) == thread,
            _ => false,
        }
    }

    fn holder(&self, object: ObjectId) -> usize {
        self.objects[object].holder.load(Relaxed)
    }

    /// Each waits for the next, and the last for the first.
    fn describe_locks(&self, circle: &[&LockWaiter]) -> String {
        let holders = circle.iter().cycle().skip(1);
        let mut pairs = Vec::from_iter(circle.iter().zip(holders));
        pairs.sort_by_key(|(waiter, _)| self.tasks[waiter.task].rank);
        let mut lines = vec![];
        for (waiter, holder) in pairs {
            let mut line = format!(
                "  {} waits for {} to leave the protected object {}",
                self.label(waiter.task),
                self.label(holder.task),
                self.objects[waiter.object].name,
            );
            line.extend(waiter.place.map(|it| format!(" ({})", spell(it))));
            lines.push(line);
        }
        lines.join("\n")
    }
}
