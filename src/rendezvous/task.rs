//! A task as others see it.

use std::fmt;
use std::ops::Deref;
use std::panic::Location;
use std::sync::Arc;

use super::control::client;
use super::control::protocol::{Action, Party};
use super::current::{drop_handle, stop_before, stop_optionally, waiting};
use super::declare::Entries;
use super::error::Error;
use super::ids::TaskId;
use super::kernel::{Kernel, with_kernel};
use super::queue::Queue;

/// A task with the entries `E`, which you reach as its fields. A clone names
/// the same task, as an access value does in Ada.
pub struct Task<E>(pub(super) Arc<Declared<E>>);

pub(super) struct Declared<E> {
    pub id: TaskId,
    pub name: String,
    entries: E,
    queues: Vec<Arc<Queue>>,
}

impl<E> Drop for Declared<E> {
    fn drop(&mut self) {
        // Only a task that was never started can still have open entries.
        self.queues.iter().for_each(|queue| queue.close());
        with_kernel(|k| k.forget_task(self.id));
    }
}

impl<E> Drop for Task<E> {
    fn drop(&mut self) {
        let task = self.0.id;
        if client::is_on() && !with_kernel(|k| k.has_started(task)) {
            drop_handle(Party::Task { task }, Arc::strong_count(&self.0) == 1);
        }
    }
}

impl<E: Entries> Task<E> {
    /// Declares a task, so that others can name it before
    /// [`Master::start`](super::Master::start) gives it a body. Early calls
    /// wait in its queues. Errors use the name.
    pub fn new(name: impl ToString) -> Self {
        let (name, mut queues) = (name.to_string(), vec![]);
        let entries = E::declare(&name, &mut queues);
        let id = with_kernel(|k| k.declare_task(&name, &Queue::ids(&queues)));
        Self(Arc::new(Declared { id, name, entries, queues }))
    }

    /// Ada's `T'Callable`: false once it is aborted or has come to its end.
    #[track_caller]
    pub fn is_callable(&self) -> bool {
        self.status(Kernel::is_callable)
    }

    /// Ada's `T'Terminated`: its body has returned or panicked.
    #[track_caller]
    pub fn is_terminated(&self) -> bool {
        self.status(Kernel::is_terminated)
    }

    #[track_caller]
    fn status(&self, read: fn(&Kernel, TaskId) -> bool) -> bool {
        let task = self.0.id;
        stop_before(Action::Status { task }, Some(Location::caller()));
        let status = with_kernel(|k| {
            k.note_status_read(task);
            read(k, task)
        });
        stop_optionally(Action::Continue);
        status
    }
}

/// Ada's `abort`, of a task and of all that depend on it. From now on its
/// callers get [`Error::Ended`], and a call of its own leaves its queue.
///
/// The task itself gets [`Error::Aborted`] from the call, accept or delay that
/// it is in, or else from its next. A rendezvous that has begun is finished
/// first. If the task comes to the end of a protected action before any of
/// those, it is unwound there. A task that only computes cannot be stopped.
///
/// The result is an error if the task that calls this is aborted too.
#[track_caller]
pub fn abort<E>(task: &Task<E>) -> Result<(), Error> {
    let place = Location::caller();
    waiting(|me| {
        stop_before(Action::Abort { task: task.0.id }, Some(place));
        for object in with_kernel(|k| k.abort_task(me.id, task.0.id)) {
            object.receive(None);
        }
        me.heed_abort(place)
    })
}

impl<E> Clone for Task<E> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<E> Deref for Task<E> {
    type Target = E;

    fn deref(&self) -> &E {
        &self.0.entries
    }
}

impl<E> fmt::Debug for Task<E> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Task({:?})", self.0.name)
    }
}
