//! Masters: they start tasks, wait for them, and learn of their failures.

use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;
use std::sync::Arc;

use super::current::{Current, stop, waiting, wear};
use super::declare::{Entries, InTask, Me};
use super::error::{Error, Unwinding, catching};
use super::journal::{self, note};
use super::kernel::{MasterId, with_kernel};
use super::task::Task;
use super::{os, scheduler};

/// Starts tasks that depend on one [`master()`]. They may borrow what outlives
/// it. A task may keep a copy and start more, as Ada's `new` does.
#[derive(Clone, Copy)]
pub struct Master<'scope, 'env> {
    id: MasterId,
    scope: &'scope os::Scope<'scope, 'env>,
}

/// Ada's `declare` block: runs `body`, then waits for the tasks it started.
///
/// A task that fails does not disturb the others. Ada would then say nothing.
/// Here the failure goes to standard error at once, and the master returns the
/// first failure of its body or of a task. See also [`Master::on_failure`].
#[track_caller]
pub fn master<'env, T>(
    body: impl for<'scope> FnOnce(Master<'scope, 'env>) -> Result<T, Error>,
) -> Result<T, Error> {
    let place = Location::caller();
    waiting(|me| {
        me.insist_on_abort()?;
        note!("at {} {}", place.line(), place.file());
        let id = with_kernel(|k| k.enter_master(me.id));
        let (outcome, record) = os::scope(|scope| {
            let outcome = catching(|| body(Master { id, scope }));
            if let Some(error) = failure_in(&outcome) {
                fail_body(me, id, &error, outcome.is_err());
            }
            stop(Some(place), format_args!("leave {id}"));
            (outcome, me.wait(None, |k| k.await_tasks(id, place)))
        });
        me.rest();
        let outcome = outcome.unwrap_or_else(|unwinding| unwinding.resume());
        if let Some(failure) = record.failure {
            me.said.replace(failure.was_said.then(|| failure.error.clone()));
            return Err(failure.error);
        }
        let result = outcome?;
        me.hear_of_abort().map_or(Ok(result), |_| Err(Error::Aborted))
    })
}

type Outcome<T> = Result<Result<T, Error>, Unwinding>;

fn failure_in<T>(outcome: &Outcome<T>) -> Option<Error> {
    let error = match outcome {
        Ok(result) => result.as_ref().err()?.clone(),
        Err(unwinding) => unwinding.error(),
    };
    (!error.is_ending()).then_some(error)
}

/// The master returns this failure, but tasks that still run may delay that
/// for ever.
fn fail_body(me: &Current, master: MasterId, error: &Error, is_panic: bool) {
    note!("falter {master} {error}");
    let was_said = is_panic
        || me.said.borrow().as_ref() == Some(error)
        || with_kernel(|k| k.would_hide_failure(master)) && {
            say(me, error);
            true
        };
    with_kernel(|k| k.record(master, error, was_said));
}

fn say(me: &Current, error: &Error) {
    if let Some(name) = with_kernel(|k| k.name_to_say(me.id, error)) {
        eprintln!("task '{name}' failed: {error}");
    }
}

impl<'scope> Master<'scope, '_> {
    /// Runs `body` as the task. It is given the task's own side of each entry.
    /// A task that is aborted already ends without running it.
    ///
    /// # Panics
    ///
    /// If the task has been started before.
    #[track_caller]
    pub fn start<E: Entries>(
        self,
        task: &Task<E>,
        body: impl FnOnce(Me<E>) -> Result<(), Error> + Send + 'scope,
    ) {
        // Whoever can name it may abort it first.
        stop(None, format_args!("return"));
        self.activate(task, body);
    }

    #[track_caller]
    fn activate<E: Entries>(
        self,
        task: &Task<E>,
        body: impl FnOnce(Me<E>) -> Result<(), Error> + Send + 'scope,
    ) {
        let (id, name) = (task.0.id, &task.0.name);
        let (is_new, is_aborted) =
            with_kernel(|k| (k.start(id, Some(self.id)), k.is_abnormal(id)));
        assert!(is_new, "{name} is started twice");
        let started = Started(task.clone());
        os::spawn(self.scope, name, move || {
            let worn = wear(id);
            if journal::is_kept() {
                scheduler::await_turn(id);
            }
            let outcome = catching(|| match is_aborted {
                true => Err(Error::Aborted),
                false => body(started.0.own(&InTask(PhantomData))),
            });
            if let Some(error) = failure_in(&outcome) {
                let name = &started.0.0.name;
                self.fail_task(&worn.0, name, error, outcome.is_err());
            }
            drop(outcome); // A panic's payload may call an entry as it goes.
            stop(None, format_args!("end"));
            drop(started);
            if journal::is_kept() {
                note!("gone");
                scheduler::hand_over();
            }
        });
    }

    /// Starts a task that has no entries, and that no other task can name.
    pub fn spawn(
        self,
        name: impl ToString,
        body: impl FnOnce() -> Result<(), Error> + Send + 'scope,
    ) {
        self.activate(&Task::<()>::new(name), |()| body());
    }

    /// Ada's `Task_Termination`: from now on, a task of this master or of one
    /// inside it that fails calls `handler` with its name and its failure. The
    /// failure is then neither said nor returned, though Rust itself still
    /// prints a panic's message.
    pub fn on_failure(
        self,
        handler: impl Fn(&str, &Error) + Send + Sync + 'static,
    ) {
        with_kernel(|k| k.set_handler(self.id, Arc::new(handler)));
    }

    fn fail_task(self, me: &Current, name: &str, error: Error, is_panic: bool) {
        let (error, is_panic) = match with_kernel(|k| k.handler(self.id)) {
            None => (error, is_panic),
            Some(handler) => {
                note!("handled {error}");
                let handled = catching(|| handler(name, &error)).map(Ok);
                let Some(panic) = failure_in(&handled) else { return };
                (panic, true)
            }
        };
        note!("fail {error}");
        if !is_panic && me.said.borrow().as_ref() != Some(&error) {
            say(me, &error);
        }
        with_kernel(|k| k.record(self.id, &error, true));
    }
}

/// Ends the task when it is dropped, even if its thread could not be started.
struct Started<E>(Task<E>);

impl<E> Drop for Started<E> {
    fn drop(&mut self) {
        with_kernel(|k| k.end(self.0.0.id));
    }
}

impl fmt::Debug for Master<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Master").finish_non_exhaustive()
    }
}
