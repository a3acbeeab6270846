//! Protected objects. They have no thread: whoever changes one also runs the
//! bodies of the queued calls that the change lets through.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use super::action::{Guarded, Object, Round};
use super::body;
use super::kernel::{Owner, with_kernel};
use super::os::Mutex;
use super::{Entries, Exit, Own};

/// A protected object with the variables `S` and the entries `E`, which you
/// reach as its fields. A clone names the same object.
pub struct Protected<E, S> {
    entries: Arc<E>,
    object: Arc<Object>,
    state: PhantomData<fn() -> S>,
}

impl<E: Entries, S: Send + 'static> Protected<E, S> {
    /// `body` is Ada's protected body: it calls [`when`](Own::when) for each
    /// entry, and changes nothing outside those calls. It runs again after each
    /// change, and of two open entries the first in it is served first.
    pub fn new(
        name: impl ToString,
        state: S,
        body: impl Fn(&mut S, &E::Own<InProtected>) + Send + 'static,
    ) -> Self
    where
        E::Own<InProtected>: Send,
    {
        let (mut queues, round) = (vec![], Arc::new(Mutex::new(Round::Queues)));
        let entries = Arc::new(E::declare(&name.to_string(), &mut queues));
        let own = entries.own(&InProtected(round.clone()));
        let body =
            Box::new(move |state: &mut dyn Any| body(typed(state), &own));
        let guarded = Mutex::new(Guarded { state: Box::new(state), body });
        let object = Arc::new(Object { guarded, round, queues });
        for queue in &object.queues {
            let owner = Owner::Protected(Arc::downgrade(&object));
            with_kernel(|k| k.entries[queue.0].owner = owner);
        }
        Self { entries, object, state: PhantomData }
    }

    /// A protected procedure. Queued calls that it lets through are served
    /// before anyone else gets in.
    pub fn procedure<T>(&self, change: impl FnOnce(&mut S) -> T) -> T {
        // Ada serves the queues even if the procedure raises an exception.
        let change = |state: &mut dyn Any| {
            catch_unwind(AssertUnwindSafe(|| change(typed(state))))
        };
        self.object
            .act(None, change)
            .unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// A protected function. As in GNAT, two of them do not overlap.
    pub fn function<T>(&self, read: impl FnOnce(&S) -> T) -> T {
        self.object.locked(|guarded| read(typed(&mut *guarded.state)))
    }
}

fn typed<S: 'static>(state: &mut dyn Any) -> &mut S {
    state.downcast_mut().expect("an object keeps its type")
}

impl<E, S> Clone for Protected<E, S> {
    fn clone(&self) -> Self {
        let (entries, object) = (self.entries.clone(), self.object.clone());
        Self { entries, object, state: PhantomData }
    }
}

impl<E, S> Deref for Protected<E, S> {
    type Target = E;

    fn deref(&self) -> &E {
        &self.entries
    }
}

/// Marks an [`Own`] as a protected object's.
#[derive(Clone)]
pub struct InProtected(Arc<Mutex<Round>>);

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
        let mut round = self.side.0.lock();
        let call = match &mut *round {
            Round::Newcomer(call) => call
                .take_if(|(_, to)| to.0 == self.queue.0)
                .map(|(call, _)| call),
            Round::Queues => with_kernel(|k| k.dequeue(self.queue.0)),
            Round::Served(_) => None,
        };
        if let Some(call) = call {
            *round = Round::Served(None);
            drop(round);
            let requeued = body::run(call, body).unwrap_or(None);
            *self.side.0.lock() = Round::Served(requeued);
        }
    }
}
