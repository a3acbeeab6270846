//! Protected objects. They have no thread: whoever changes one also runs the
//! bodies of the queued calls that the change lets through.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::mem::replace;
use std::ops::Deref;
use std::panic::Location;
use std::sync::Arc;

use super::action::{Guarded, Object, Round};
use super::body::{self, Exit};
use super::completion::heed_abort_after_action;
use super::control::client;
use super::control::protocol::{Access, Action, Event, Party};
use super::current::{drop_handle, stop_before, stop_optionally};
use super::declare::{Entries, Own};
use super::kernel::with_kernel;
use super::os::Mutex;
use super::panics::catching;

/// A protected object with the variables `S` and the entries `E`, which you
/// reach as its fields. A clone names the same object.
pub struct Protected<E, S> {
    declared: Arc<Declared<E>>,
    state: PhantomData<fn() -> S>,
}

struct Declared<E> {
    entries: E,
    object: Arc<Object>,
}

impl<E> Drop for Declared<E> {
    fn drop(&mut self) {
        self.object.finalize();
    }
}

impl<E, S> Drop for Protected<E, S> {
    fn drop(&mut self) {
        let object = self.declared.object.id;
        let is_last = Arc::strong_count(&self.declared) == 1;
        drop_handle(Party::Object { object }, is_last);
    }
}

impl<E: Entries, S: Send + 'static> Protected<E, S> {
    /// `body` is Ada's protected body: it calls [`when`](Own::when) for each
    /// entry, and changes nothing outside those calls. It runs again after each
    /// change, and of two open entries the first in it is served first. With no
    /// entries, `E` is `()` and `body` is `|_, _| {}`.
    pub fn new(
        name: impl ToString,
        state: S,
        body: impl Fn(&mut S, &E::Own<InProtected>) + Send + 'static,
    ) -> Self
    where
        E::Own<InProtected>: Send,
    {
        let (name, mut queues) = (name.to_string(), vec![]);
        let entries = E::declare(&name, &mut queues);
        let round = Arc::new(Mutex::new(Round::Queues));
        let own = entries.own(&InProtected(round.clone()));
        let body =
            Box::new(move |state: &mut dyn Any| body(typed(state), &own));
        let guarded =
            Guarded { state: Box::new(state), body, has_callers: false };
        let object = Object::new(name, queues, guarded, round);
        let declared = Arc::new(Declared { entries, object });
        Self { declared, state: PhantomData }
    }

    /// A protected procedure. Queued calls that it lets through are served
    /// before anyone else gets in.
    #[track_caller]
    pub fn procedure<T>(&self, change: impl FnOnce(&mut S) -> T) -> T {
        let (object, place) = (&self.declared.object, Location::caller());
        stop_before(Action::Procedure { object: object.id }, Some(place));
        // Ada serves the queues even if the procedure raises an exception.
        let result = object.act(None, Some(place), |state| {
            client::note(|| Event::RanProcedure { object: object.id });
            catching(|| change(typed(state)))
        });
        stop_optionally(Action::Resume);
        let result = result.unwrap_or_else(|unwinding| unwinding.resume());
        heed_abort_after_action(place);
        result
    }

    /// A protected function. As in GNAT, two of them do not overlap.
    #[track_caller]
    pub fn function<T>(&self, read: impl FnOnce(&S) -> T) -> T {
        let (object, place) = (&self.declared.object, Location::caller());
        stop_before(Action::Function { object: object.id }, Some(place));
        let result = object.locked(Access::Read, Some(place), |guarded| {
            client::note(|| Event::RanFunction { object: object.id });
            read(typed(&mut *guarded.state))
        });
        stop_optionally(Action::Continue);
        heed_abort_after_action(place);
        result
    }
}

fn typed<S: 'static>(state: &mut dyn Any) -> &mut S {
    state.downcast_mut().expect("an object keeps its type")
}

impl<E, S> Clone for Protected<E, S> {
    fn clone(&self) -> Self {
        Self { declared: self.declared.clone(), state: PhantomData }
    }
}

impl<E, S> Deref for Protected<E, S> {
    type Target = E;

    fn deref(&self) -> &E {
        &self.declared.entries
    }
}

impl<E, S> fmt::Debug for Protected<E, S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Protected({:?})", self.declared.object.name)
    }
}

/// Marks an [`Own`] as a protected object's.
#[derive(Clone)]
pub struct InProtected(Arc<Mutex<Round>>);

impl fmt::Debug for InProtected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("InProtected")
    }
}

impl<A: Send + 'static, R: Send + 'static> Own<A, R, InProtected> {
    /// Ada's `entry E when Barrier is … end`. If `body` fails or panics, its
    /// caller alone gets the error.
    pub fn when(
        &self,
        barrier: bool,
        body: impl FnOnce(A) -> Result<R, Exit<A, R>>,
    ) {
        if !barrier {
            return;
        }
        let (entry, mut round) = (self.queue.0, self.side.0.lock());
        let call = match replace(&mut *round, Round::Answered) {
            Round::Newcomer(call, to) if to == entry => call,
            Round::Queues => match with_kernel(|k| k.dequeue(entry)) {
                Some(call) => call,
                None => return *round = Round::Queues,
            },
            other => return *round = other,
        };
        drop(round);
        if client::is_on() {
            with_kernel(|k| k.note_accepted(call.id, entry));
        }
        if let Ok(Some(moving)) = body::run(call, body) {
            *self.side.0.lock() = Round::Requeued(moving);
        }
    }
}
