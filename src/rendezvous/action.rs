//! A protected action: take the lock, do one thing, serve the queues.

use std::any::Any;
use std::mem::{replace, take};
use std::ops::DerefMut;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use super::barrier;
use super::body::Moving;
use super::control::client;
use super::control::protocol::{Access, Action};
use super::current::{
    ACTIONS, as_task, is_in_action, stop_before, stop_optionally, this_thread,
};
use super::error::Error;
use super::ids::{EntryId, ObjectId};
use super::kernel::{
    self, Before, Call, Holder, LockWaiter, Place, with_kernel,
};
use super::os::Mutex;
use super::panics::{Unwinding, catching, unwind};
use super::queue::Queue;

/// A protected object, without its types.
pub struct Object {
    pub id: ObjectId,
    pub name: String,
    pub queues: Vec<Arc<Queue>>,
    guarded: Mutex<Guarded>,
    round: Arc<Mutex<Round>>,
    holder: Holder,
}

pub struct Guarded {
    pub state: Box<dyn Any + Send>,
    pub body: Box<Body>,
    /// False if every queue is surely empty, so the kernel need not be asked.
    pub has_callers: bool,
}

type Body = dyn Fn(&mut dyn Any) + Send;

/// One run through the protected body, which serves one call at most. The
/// first two say which call may be served, and `when` leaves one of the last
/// two in their place if it serves it.
pub enum Round {
    /// This one, which is in no queue, so not in a count.
    Newcomer(Call, EntryId),
    /// The oldest of the first entry that is open.
    Queues,
    Answered,
    Requeued(Moving),
}

impl Object {
    pub fn new(
        name: String,
        queues: Vec<Arc<Queue>>,
        guarded: Guarded,
        round: Arc<Mutex<Round>>,
    ) -> Arc<Self> {
        client::connect();
        Arc::new_cyclic(|object: &Weak<Self>| {
            let entries = Queue::ids(&queues);
            let holder = Holder::default();
            let id = with_kernel(|k| {
                k.declare_object(
                    &name,
                    &entries,
                    object.clone(),
                    holder.clone(),
                )
            });
            Self {
                id,
                name,
                queues,
                guarded: Mutex::new(guarded),
                round,
                holder,
            }
        })
    }

    /// Makes a change, or lets a newcomer in, and then serves the queues.
    pub fn act<T>(
        &self,
        newcomer: Option<(Call, EntryId)>,
        place: Option<Place>,
        change: impl FnOnce(&mut dyn Any) -> T,
    ) -> T {
        let mut leaving = vec![];
        let result = self.locked(Access::Write, place, |guarded| {
            let result = change(&mut *guarded.state);
            if let Some((call, entry)) = newcomer {
                self.serve(guarded, Round::Newcomer(call, entry), &mut leaving);
            }
            if guarded.has_callers {
                self.serve_queues(guarded, &mut leaving);
            }
            leaving = deliver_to_tasks(take(&mut leaving));
            result
        });
        // With our lock free, two objects can requeue to each other.
        leaving.into_iter().for_each(|(call, to)| to.receive(call));
        result
    }

    /// Until no barrier lets a call through, and no impatient caller is left.
    fn serve_queues(&self, guarded: &mut Guarded, leaving: &mut Vec<Moving>) {
        let mut is_settled = false;
        while !is_settled {
            loop {
                stop_before(Action::ServeNext, None);
                if !self.serve(guarded, Round::Queues, leaving) {
                    break;
                }
            }
            with_kernel(|k| {
                is_settled = k.settle(self.id);
                guarded.has_callers =
                    self.queues.iter().any(|q| k.count(q.0) > 0);
            });
        }
    }

    /// Plays one round, and returns whether it served a call. A call that is
    /// requeued to another task or object is added to `leaving`.
    fn serve(
        &self,
        guarded: &mut Guarded,
        round: Round,
        leaving: &mut Vec<Moving>,
    ) -> bool {
        *self.round.lock() = round;
        let ran = catching(|| (guarded.body)(&mut *guarded.state));
        let round = replace(&mut *self.round.lock(), Round::Queues);
        let served = matches!(round, Round::Answered | Round::Requeued(_));
        let mut enqueue = |call, entry| {
            guarded.has_callers = true;
            with_kernel(|k| k.enqueue(call, entry));
        };
        match round {
            Round::Newcomer(call, to) => enqueue(call, to),
            Round::Requeued((call, to)) if self.owns(&to) => {
                if client::is_on() {
                    with_kernel(|k| k.note_arrival(call.id, to.0));
                }
                enqueue(call, to.0)
            }
            Round::Requeued(moving) => leaving.push(moving),
            Round::Queues | Round::Answered => {}
        }
        // If a call was served first, the next round meets the panic again.
        if let Err(unwinding) = ran
            && !served
        {
            self.fail_every_caller(guarded, &unwinding);
        }
        served
    }

    fn owns(&self, queue: &Queue) -> bool {
        self.queues.iter().any(|own| own.0 == queue.0)
    }

    /// A barrier has panicked (RM 9.5.3).
    fn fail_every_caller(&self, guarded: &mut Guarded, cause: &Unwinding) {
        let error = if cause.is_panic() {
            *self.round.lock() = Round::Answered;
            barrier::panicked(|| (guarded.body)(&mut *guarded.state))
        } else {
            cause.error()
        };
        with_kernel(|k| {
            self.queues.iter().for_each(|q| k.refuse_queued(q.0, &error))
        });
    }

    /// Runs `body` under the object's lock. `access` says whether it only reads.
    pub fn locked<T>(
        &self,
        access: Access,
        place: Option<Place>,
        body: impl FnOnce(&mut Guarded) -> T,
    ) -> T {
        assert!(
            !self.is_held(),
            "a protected object was called from inside itself"
        );
        let mut guarded = if is_in_action() {
            self.without_circle(place, || self.lock(access))
        } else {
            self.lock(access)
        };
        let _inside = Inside::enter(self);
        body(&mut guarded)
    }

    fn lock(&self, access: Access) -> impl DerefMut<Target = Guarded> {
        // Under the explorer its holder has stopped, so this must not block.
        if client::is_on() {
            as_task(|me| {
                while !with_kernel(|k| k.try_enter(self.id, access)) {
                    me.stop(|| Before::Lock(self.id), None);
                }
            });
        }
        self.guarded.lock()
    }

    /// For a thread that holds another object's lock while it waits for this.
    fn without_circle<T>(
        &self,
        place: Option<Place>,
        lock: impl FnOnce() -> T,
    ) -> T {
        as_task(|me| {
            let waiter = LockWaiter {
                thread: this_thread(),
                task: me.id,
                object: self.id,
                place,
            };
            match with_kernel(|k| k.await_lock(waiter)) {
                Ok(()) => {}
                Err(deadlock) if with_kernel(|k| k.has_master(me.id)) => {
                    unwind(deadlock)
                }
                // No master would say it.
                Err(deadlock) => panic!("{deadlock}"),
            }
            let guard = lock();
            with_kernel(|k| k.end_lock_wait(me.id));
            guard
        })
    }

    /// Frees the queued callers, and then drops the variables (RM 9.4).
    pub fn finalize(&self) {
        let variables = catching(|| (!self.is_held()).then(|| self.empty()));
        // From inside itself, or in a circle of locks, it could not have its lock.
        // Its callers are freed all the same.
        self.queues.iter().for_each(|queue| queue.close());
        let variables = variables.unwrap_or_else(|deadlock| deadlock.resume());
        // With the lock free, as this is your code.
        client::note_if_it_steps(|| drop(variables), Action::DropHandle);
    }

    /// Closes the entries, and takes the variables out. A caller that is just leaving
    /// an action would otherwise be their last owner, and drop them in mid-call.
    fn empty(&self) -> Guarded {
        let close = |entry| {
            self.locked(Access::Write, None, |_| {
                with_kernel(|k| k.close(entry))
            })
        };
        self.queues.iter().for_each(|queue| queue.close_by(close));
        let (state, body) = (Box::new(()), Box::new(|_: &mut dyn Any| {}));
        let empty = Guarded { state, body, has_callers: false };
        // With no entry, nobody else can be inside, and this thread need be no task.
        if self.queues.is_empty() {
            return replace(&mut self.guarded.lock(), empty);
        }
        self.locked(Access::Write, None, |guarded| replace(guarded, empty))
    }

    /// Whether this thread is in one of its actions.
    fn is_held(&self) -> bool {
        self.holder.load(Relaxed) == this_thread()
    }
}

/// Calls reach a task before the lock is free, so they keep their order.
/// Returns those that are for another object.
fn deliver_to_tasks(leaving: Vec<Moving>) -> Vec<Moving> {
    let deliver = |(call, to): Moving| {
        stop_before(Action::Requeue { entry: to.0 }, None);
        let (_, call) = with_kernel(|k| k.deliver(call, to.0))?;
        Some((call, to))
    };
    leaving.into_iter().filter_map(deliver).collect()
}

impl kernel::Object for Object {
    fn receive(&self, newcomer: Option<(Call, EntryId)>) {
        match newcomer {
            Some((call, _)) if self.is_held() => {
                let rule = "a requeue led back into a protected action";
                with_kernel(|k| k.refuse(call, Error::Program(rule)));
            }
            _ => {
                stop_optionally(Action::Continue);
                self.act(newcomer, None, |_| {})
            }
        }
    }

    fn count(&self, entry: EntryId) -> usize {
        self.locked(Access::Read, None, |_| {
            with_kernel(|k| k.read_count(entry))
        })
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        with_kernel(|k| k.forget_object(self.id));
    }
}

struct Inside<'a>(&'a Object);

impl<'a> Inside<'a> {
    fn enter(object: &'a Object) -> Self {
        object.holder.store(this_thread(), Relaxed);
        ACTIONS.with(|actions| actions.update(|n| n + 1));
        Self(object)
    }
}

impl Drop for Inside<'_> {
    fn drop(&mut self) {
        self.0.holder.store(0, Relaxed);
        if client::is_on() {
            with_kernel(|k| k.leave_object(self.0.id));
        }
        ACTIONS.with(|actions| actions.update(|n| n - 1));
    }
}
