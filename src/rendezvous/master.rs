//! Masters: they start tasks, wait for them, and learn of their failures.

use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;
use std::sync::Arc;

use super::control::client;
use super::control::protocol::{Action, Event};
use super::current::{Current, stop_before, stop_optionally, waiting, wear};
use super::declare::{Entries, InTask, Me};
use super::error::Error;
use super::ids::{MasterId, TaskId};
use super::kernel::with_kernel;
use super::os;
use super::panics::{Unwinding, catching};
use super::task::Task;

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
        let id = with_kernel(|k| k.enter_master(me.id));
        let (outcome, (failure, _handler)) = os::scope(|scope| {
            let outcome = catching(|| body(Master { id, scope }));
            if let Some(error) = failure_in(&outcome) {
                fail_body(me, id, &error, is_panic(&outcome));
            }
            stop_before(Action::Leave, Some(place));
            if client::is_on() {
                with_kernel(|k| k.note_end_of_body(id));
            }
            (outcome, me.wait(&[], |k| k.await_tasks(id, place)))
        });
        me.stop_after_wait();
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(unwinding) => match unwinding.error() {
                deadlock @ Error::Deadlock(_) => Err(deadlock),
                _ => unwinding.resume(),
            },
        };
        if let Some(failure) = failure {
            me.said.replace(failure.was_said.then(|| failure.error.clone()));
            return Err(failure.error);
        }
        let result = outcome?;
        me.hear_of_abort(place).map_or(Ok(result), |_| Err(Error::Aborted))
    })
}

type Outcome<T> = Result<Result<T, Error>, Unwinding>;

fn is_panic<T>(outcome: &Outcome<T>) -> bool {
    outcome.as_ref().is_err_and(Unwinding::is_panic)
}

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
    client::note(|| Event::BodyFailed { master, cause: error.to_string() });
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
        let id = task.0.id;
        stop_optionally(Action::Resume);
        self.activate(task, move |me| {
            let _completion = Completion(id);
            body(me)
        });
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
            if client::is_on() {
                client::await_turn(id);
            }
            let outcome = catching(|| {
                if is_aborted {
                    return Err(Error::Aborted);
                }
                body(started.0.own(&InTask(PhantomData)))
            });
            if let Some(error) = failure_in(&outcome) {
                let name = &started.0.0.name;
                self.fail_task(&worn.0, name, error, is_panic(&outcome));
            }
            drop(outcome); // A panic's payload may call an entry as it goes.
            stop_before(Action::End, None);
            drop(started);
            if client::is_on() {
                client::hand_over();
            }
        });
        if client::is_on() && with_kernel(|k| k.dependents()) == 1 {
            client::note_now(|| Event::FirstDependent);
        }
        stop_optionally(Action::Continue);
    }

    /// Starts a task that has no entries, and that no other task can name.
    pub fn spawn(
        self,
        name: impl ToString,
        body: impl FnOnce() -> Result<(), Error> + Send + 'scope,
    ) {
        stop_optionally(Action::Spawn);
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
        stop_before(Action::Continue, None);
        with_kernel(|k| k.set_handler(self.id, Arc::new(handler)));
    }

    fn fail_task(self, me: &Current, name: &str, error: Error, is_panic: bool) {
        stop_before(Action::Continue, None);
        let (error, is_panic) = match with_kernel(|k| k.handler(self.id)) {
            None => (error, is_panic),
            Some(handler) => {
                client::note(|| Event::Handled { cause: error.to_string() });
                let handled = catching(|| handler(name, &error)).map(Ok);
                let Some(panic) = failure_in(&handled) else { return };
                (panic, true)
            }
        };
        client::note(|| Event::Failed { cause: error.to_string() });
        if !is_panic && me.said.borrow().as_ref() != Some(&error) {
            say(me, &error);
        }
        with_kernel(|k| k.record(self.id, &error, true));
    }
}

/// Makes a task with no entries uncallable when its body is over, however that
/// comes about. Any other task is callable until it has dropped its entries.
struct Completion(TaskId);

impl Drop for Completion {
    fn drop(&mut self) {
        if !with_kernel(|k| k.has_entries(self.0)) {
            stop_before(Action::Continue, None);
            with_kernel(|k| k.complete(self.0));
        }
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
