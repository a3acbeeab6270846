//! An entry as its callers see it.

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::current::{after, as_task};
use super::kernel::{
    Call, EntryId, EntryRecord, News, Owner, Parcel, TaskId, Timer, with_kernel,
};
use super::{Error, action};

/// An entry that takes `A`, Ada's `in` parameters, and returns `R`, its `out`
/// parameters. Use a tuple for several. Declare it in [`entries!`](super::entries).
pub struct Entry<A = (), R = ()> {
    pub(super) queue: Arc<Queue>,
    pub(super) profile: PhantomData<fn(A) -> R>,
}

/// A clone names the same entry.
impl<A, R> Clone for Entry<A, R> {
    fn clone(&self) -> Self {
        Self { queue: self.queue.clone(), profile: PhantomData }
    }
}

/// How a timed or conditional call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "the call may have been withdrawn"]
pub enum Timed<A, R> {
    /// It was served in full, and this is the result.
    Served(R),
    /// It left the queue, and these are its arguments.
    Withdrawn(A),
}

impl<A: Send + 'static, R: Send + 'static> Entry<A, R> {
    /// Waits until the call is accepted and its body has ended.
    pub fn call(&self, arguments: A) -> Result<R, Error> {
        match self.issue(arguments, Timer::None, None)? {
            Timed::Served(result) => Ok(result),
            Timed::Withdrawn(_) => unreachable!("it has no time limit"),
        }
    }

    /// Ada's `select E; else`: withdrawn unless it is accepted at once.
    pub fn try_call(&self, arguments: A) -> Result<Timed<A, R>, Error> {
        self.issue(arguments, Timer::Expired, None)
    }

    /// Ada's `select E; or delay`: withdrawn if still queued after `limit`.
    pub fn call_timeout(
        &self,
        arguments: A,
        limit: Duration,
    ) -> Result<Timed<A, R>, Error> {
        self.call_deadline(arguments, after(limit))
    }

    /// Ada's `select E; or delay until`.
    pub fn call_deadline(
        &self,
        arguments: A,
        deadline: Instant,
    ) -> Result<Timed<A, R>, Error> {
        let timer = if deadline <= Instant::now() {
            Timer::Expired
        } else {
            Timer::Pending
        };
        self.issue(arguments, timer, Some(deadline))
    }

    /// Ada's `E'Count`: how many calls are queued.
    pub fn count(&self) -> usize {
        with_kernel(|k| k.entries[self.queue.0].queue.len())
    }

    // ANCHOR: call
    fn issue(
        &self,
        arguments: A,
        timer: Timer,
        deadline: Option<Instant>,
    ) -> Result<Timed<A, R>, Error> {
        action::forbid_waiting()?;
        as_task(|me| {
            if timer != Timer::None {
                with_kernel(|k| k.tasks[me.id].timer = timer);
            }
            let arguments = Box::new(arguments);
            let call = Call { caller: me.id, arguments, may_withdraw: true };
            let at_barrier = self.queue.deliver(call);
            me.bell.linger(at_barrier);
            Ok(match me.sleep(deadline, || give_up(me.id))? {
                News::Served(result) => Timed::Served(unpack(result)),
                News::Withdrawn(arguments) => {
                    Timed::Withdrawn(unpack(arguments))
                }
                News::Chosen(..) => unreachable!("it is not in a select"),
            })
        })
    }
    // ANCHOR_END: call
}

/// Withdraws the call if it can be. If not, a later `requeue … with abort`
/// finds its timer expired.
fn give_up(caller: TaskId) {
    let object = with_kernel(|k| {
        if k.tasks[caller].news.is_none() {
            k.tasks[caller].timer = Timer::Expired;
        }
        let object = k.object_of(k.may_leave(caller)?);
        if object.is_none() {
            k.withdraw(caller);
        }
        object
    });
    // A barrier may read the count, so this is a protected action (RM 9.5.3).
    if let Some(object) = object {
        object.act(None, |_| with_kernel(|k| k.withdraw(caller)));
    }
}

pub fn unpack<T: 'static>(parcel: Parcel) -> T {
    *parcel.downcast().expect("a call keeps its profile")
}

/// An entry's place in the kernel, which it loses when this is dropped.
pub struct Queue(pub(super) EntryId);

impl Queue {
    pub(super) fn new(name: &str) -> Arc<Self> {
        let (name, owner) = (name.to_owned(), Owner::NotStarted);
        let record = EntryRecord { name, owner, queue: [].into() };
        Arc::new(Self(with_kernel(|k| k.entries.insert(record))))
    }

    /// Returns whether the entry is a protected object's.
    pub(super) fn deliver(self: &Arc<Self>, call: Call) -> bool {
        let Some((object, call)) = with_kernel(|k| k.deliver(call, self.0))
        else {
            return false;
        };
        if object.is_held() {
            let rule = "a requeue led back into a protected action";
            with_kernel(|k| k.refuse(call, Error::Program(rule)));
        } else {
            object.act(Some((call, self.clone())), |_| {});
        }
        true
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        with_kernel(|k| {
            k.close(self.0);
            k.entries.remove(self.0);
        });
    }
}
