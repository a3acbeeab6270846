//! A protected action: take the lock, do one thing, serve the queues.

use std::any::Any;
use std::mem::{replace, take};
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use super::body::Moving;
use super::current::ACTIONS;
use super::error::{Error, catching};
use super::journal::note;
use super::kernel::{self, Call, EntryId, ObjectId, with_kernel};
use super::os::Mutex;
use super::queue::Queue;

/// A protected object, without its types.
pub struct Object {
    pub id: ObjectId,
    pub name: String,
    pub queues: Vec<Arc<Queue>>,
    guarded: Mutex<Guarded>,
    round: Arc<Mutex<Round>>,
    /// The thread that has the lock, or 0.
    holder: AtomicUsize,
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
        Arc::new_cyclic(|object: &Weak<Self>| {
            let (entries, object) = (Queue::ids(&queues), object.clone());
            let id = with_kernel(|k| k.declare_object(&name, &entries, object));
            let (guarded, holder) = (Mutex::new(guarded), AtomicUsize::new(0));
            Self { id, name, queues, guarded, round, holder }
        })
    }

    /// Makes a change, or lets a newcomer in, and then serves the queues.
    pub fn act<T>(
        &self,
        newcomer: Option<(Call, EntryId)>,
        change: impl FnOnce(&mut dyn Any) -> T,
    ) -> T {
        let mut leaving = vec![];
        let result = self.locked(|guarded| {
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
            while self.serve(guarded, Round::Queues, leaving) {}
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
                enqueue(call, to.0)
            }
            Round::Requeued(moving) => leaving.push(moving),
            Round::Queues | Round::Answered => {}
        }
        // If a call was served first, the next round meets the panic again.
        if ran.is_err() && !served {
            self.fail_every_caller();
        }
        served
    }

    fn owns(&self, queue: &Queue) -> bool {
        self.queues.iter().any(|own| own.0 == queue.0)
    }

    /// A barrier has panicked (RM 9.5.3).
    fn fail_every_caller(&self) {
        let error = Error::Program("a barrier panicked");
        with_kernel(|k| {
            self.queues.iter().for_each(|q| k.refuse_queued(q.0, &error))
        });
    }

    pub fn locked<T>(&self, body: impl FnOnce(&mut Guarded) -> T) -> T {
        assert!(
            !self.is_held(),
            "a protected object was called from inside itself"
        );
        let mut guarded = self.guarded.lock();
        let _inside = Inside::enter(self);
        body(&mut guarded)
    }

    /// Drops the variables now. A caller that is just leaving an action would
    /// otherwise be the object's last owner, and drop them in mid-call.
    pub fn finalize(&self) {
        if !self.is_held() {
            let (state, body) = (Box::new(()), Box::new(|_: &mut dyn Any| {}));
            let empty = Guarded { state, body, has_callers: false };
            let variables = replace(&mut *self.guarded.lock(), empty);
            drop(variables); // With the lock free, as this is your code.
        }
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
            _ => self.act(newcomer, |_| {}),
        }
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        with_kernel(|k| k.forget_object(self.id));
    }
}

/// Each thread has its own `ACTIONS`, so that address names it.
fn this_thread() -> usize {
    ACTIONS.with(|actions| ptr::from_ref(actions).addr())
}

struct Inside<'a>(&'a Object);

impl<'a> Inside<'a> {
    fn enter(object: &'a Object) -> Self {
        note!("enter {}", object.id);
        object.holder.store(this_thread(), Relaxed);
        ACTIONS.with(|actions| actions.update(|n| n + 1));
        Self(object)
    }
}

impl Drop for Inside<'_> {
    fn drop(&mut self) {
        self.0.holder.store(0, Relaxed);
        ACTIONS.with(|actions| actions.update(|n| n - 1));
    }
}
