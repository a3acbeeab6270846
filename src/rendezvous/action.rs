//! A protected action: take the lock, do one thing, serve the queues.

use std::any::Any;
use std::cell::RefCell;
use std::mem::{replace, take};
use std::ptr;
use std::sync::Arc;

use super::Error;
use super::body::Moving;
use super::entry::Queue;
use super::error::catching;
use super::kernel::with_kernel;
use super::os::{Mutex, thread_local};

/// A protected object, without its types.
pub struct Object {
    pub guarded: Mutex<Guarded>,
    pub round: Arc<Mutex<Round>>,
    pub queues: Vec<Arc<Queue>>,
}

pub struct Guarded {
    pub state: Box<dyn Any + Send>,
    pub body: Box<Body>,
}

type Body = dyn Fn(&mut dyn Any) + Send;

/// One run through the protected body, which serves one call at most.
pub enum Round {
    /// Only this call may be served. It is in no queue, so not in a count.
    Newcomer(Option<Moving>),
    Queues,
    /// With the call, if its body requeued it.
    Served(Option<Moving>),
}

impl Object {
    // ANCHOR: action
    pub fn act<T>(
        &self,
        newcomer: Option<Moving>,
        change: impl FnOnce(&mut dyn Any) -> T,
    ) -> T {
        let mut leaving = vec![];
        let result = self.locked(|guarded| {
            let result = change(&mut *guarded.state);
            let mut round = newcomer
                .map_or(Round::Queues, |call| Round::Newcomer(Some(call)));
            loop {
                round = match self.run(guarded, round) {
                    Round::Queues => break,
                    Round::Newcomer(Some((call, to))) => {
                        with_kernel(|k| k.enqueue(call, to.0));
                        Round::Queues
                    }
                    Round::Served(Some(moving)) => {
                        self.requeue(moving, &mut leaving)
                    }
                    _ => Round::Queues,
                }
            }
            // Not sooner: a caller that waits for a task may seem deadlocked
            // while a barrier that it opened is still unread.
            for (call, to) in take(&mut leaving) {
                let for_an_object = with_kernel(|k| k.deliver(call, to.0));
                leaving.extend(for_an_object.map(|(_, call)| (call, to)));
            }
            with_kernel(|k| self.queues.iter().for_each(|q| k.settle(q.0)));
            result
        });
        // With our lock free, two objects can requeue to each other.
        for (call, to) in leaving {
            to.deliver(call);
        }
        result
    }
    // ANCHOR_END: action

    /// A barrier that panics fails every caller (RM 9.5.3).
    fn run(
        &self,
        Guarded { state, body }: &mut Guarded,
        round: Round,
    ) -> Round {
        *self.round.lock() = round;
        let ran = catching::<_, Error>(|| {
            body(&mut **state);
            Ok(())
        });
        let round = replace(&mut *self.round.lock(), Round::Queues);
        // If a call was served first, the next round meets the panic again.
        if ran.is_ok() || matches!(round, Round::Served(_)) {
            return round;
        }
        let error = Error::Program("a barrier panicked");
        with_kernel(|k| {
            self.queues.iter().for_each(|q| k.refuse_queued(q.0, &error))
        });
        if let Round::Newcomer(Some((call, _))) = round {
            with_kernel(|k| k.refuse(call, error));
        }
        Round::Queues
    }

    fn requeue(&self, (call, to): Moving, leaving: &mut Vec<Moving>) -> Round {
        if !self.queues.iter().any(|own| own.0 == to.0) {
            leaving.push((call, to));
        } else if with_kernel(|k| k.is_impatient(&call)) {
            return Round::Newcomer(Some((call, to)));
        } else {
            with_kernel(|k| k.enqueue(call, to.0));
        }
        Round::Queues
    }

    /// Whether this thread is in one of its actions.
    pub fn is_held(&self) -> bool {
        HELD.with(|held| held.borrow().contains(&ptr::from_ref(self)))
    }

    pub fn locked<T>(&self, body: impl FnOnce(&mut Guarded) -> T) -> T {
        let _inside = Inside::enter(self);
        body(&mut self.guarded.lock())
    }
}

thread_local! {
    /// The objects whose lock this thread holds.
    static HELD: RefCell<Vec<*const Object>> = RefCell::default();
}

struct Inside;

impl Inside {
    fn enter(object: &Object) -> Self {
        let again = object.is_held();
        assert!(!again, "a protected object was called from inside itself");
        HELD.with(|held| held.borrow_mut().push(object));
        Self
    }
}

impl Drop for Inside {
    fn drop(&mut self) {
        HELD.with(|held| held.borrow_mut().pop());
    }
}

/// Whoever waits with an object's lock held stalls all its callers (RM 9.5.1).
pub fn forbid_waiting() -> Result<(), Error> {
    if HELD.with(|held| held.borrow().is_empty()) {
        return Ok(());
    }
    Err(Error::Program("a protected action must not wait for another task"))
}
