//! Tasks, and the masters that wait for them.

use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::current::{Registered, as_task};
use super::entry::Queue;
use super::error::catching;
use super::kernel::{MasterId, Owner, State, with_kernel};
use super::{Entries, Error, action, os};

/// A task with the entries `E`, which you reach as its fields. A clone names
/// the same task, as an access value does in Ada.
pub struct Task<E>(Arc<Declared<E>>);

struct Declared<E> {
    name: String,
    entries: E,
    queues: Vec<Arc<Queue>>,
    terminated: AtomicBool,
}

impl<E: Entries> Task<E> {
    /// Declares a task, so that others can name it before [`Master::start`]
    /// gives it a body. Early calls wait in its queues. Errors use the name.
    pub fn new(name: impl ToString) -> Self {
        let (name, mut queues) = (name.to_string(), vec![]);
        let entries = E::declare(&name, &mut queues);
        let terminated = AtomicBool::new(false);
        Self(Arc::new(Declared { name, entries, queues, terminated }))
    }

    /// Ada's `T'Callable`: false once every call gets [`Error::Ended`].
    pub fn is_callable(&self) -> bool {
        let mut queues = self.0.queues.iter();
        with_kernel(|k| {
            queues.any(|q| !matches!(k.entries[q.0].owner, Owner::Ended))
        })
    }

    /// Ada's `T'Terminated`: its body has returned or panicked.
    pub fn is_terminated(&self) -> bool {
        self.0.terminated.load(SeqCst)
    }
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

/// Marks an [`Own`](super::Own) as a task's. It cannot leave that task's thread.
#[derive(Clone)]
pub struct InTask(PhantomData<*const ()>);

/// Starts tasks that depend on one [`master`]. They may borrow what outlives
/// it. A task may keep a copy and start more, as Ada's `new` does.
#[derive(Clone, Copy)]
pub struct Master<'scope, 'env> {
    id: MasterId,
    scope: &'scope os::Scope<'scope, 'env>,
}

/// Ada's `declare` block: runs `body`, then waits for the tasks it started.
///
/// A task that fails does not disturb the others. Ada would then say nothing;
/// here the master returns the first failure of its body or of a task.
// ANCHOR: master
pub fn master<'env, T>(
    body: impl for<'scope> FnOnce(Master<'scope, 'env>) -> Result<T, Error>,
) -> Result<T, Error> {
    action::forbid_waiting()?;
    as_task(|me| {
        let id = with_kernel(|k| k.add_master(me.id));
        let outcome = os::scope(|scope| {
            let outcome =
                catch_unwind(AssertUnwindSafe(|| body(Master { id, scope })));
            with_kernel(|k| {
                if let Ok(Err(error)) = &outcome {
                    k.report(id, error);
                }
                k.block(me.id, State::Leaving(id));
            });
            outcome
        });
        let failure = with_kernel(|k| k.remove_master(me.id, id));
        let outcome = outcome.unwrap_or_else(|panic| resume_unwind(panic));
        failure.map_or(outcome, Err)
    })
}
// ANCHOR_END: master

impl<'scope> Master<'scope, '_> {
    /// Runs `body` as the task. It is given the task's own side of each entry.
    ///
    /// # Panics
    ///
    /// If the task has been started before.
    pub fn start<E: Entries>(
        self,
        task: &Task<E>,
        body: impl FnOnce(E::Own<InTask>) -> Result<(), Error> + Send + 'scope,
    ) {
        let Declared { name, queues, .. } = &*task.0;
        let task = task.clone();
        self.activate(name, queues, move || {
            let outcome = catching(|| body(task.own(&InTask(PhantomData))));
            task.0.terminated.store(true, SeqCst);
            outcome
        });
    }

    /// Starts a task that has no entries.
    pub fn spawn(
        self,
        name: impl ToString,
        body: impl FnOnce() -> Result<(), Error> + Send + 'scope,
    ) {
        self.activate(&name.to_string(), &[], body);
    }

    fn activate(
        self,
        name: &str,
        queues: &[Arc<Queue>],
        body: impl FnOnce() -> Result<(), Error> + Send + 'scope,
    ) {
        let task = Registered(with_kernel(|k| {
            let is_new = |queue: &Arc<Queue>| {
                matches!(k.entries[queue.0].owner, Owner::NotStarted)
            };
            assert!(queues.iter().all(is_new), "{name} is started twice");
            let task = k.add_task(name, Some(self.id));
            for queue in queues {
                k.entries[queue.0].owner = Owner::Task(task);
            }
            task
        }));
        os::spawn(self.scope, name, move || {
            task.run(|_| {
                if let Err(error) = catching(body) {
                    with_kernel(|k| k.report(self.id, &error));
                }
            });
        });
    }
}
