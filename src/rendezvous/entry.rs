//! An entry as its callers see it.

use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::control::client;
use super::control::protocol::{Action, Choice, Event};
use super::current::{
    Current, is_in_action, stop_before, stop_optionally, this_thread, waiting,
};
use super::deadline::Limit;
use super::error::Error;
use super::ids::CallId;
use super::kernel::{Answer, Before, Call, Parcel, Timer, with_kernel};
use super::queue::Queue;
use super::time;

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

impl<A, R> fmt::Debug for Entry<A, R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Entry({:?})", self.queue)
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
    #[track_caller]
    pub fn call(&self, arguments: A) -> Result<R, Error> {
        match self.call_within(arguments, None)? {
            Timed::Served(result) => Ok(result),
            Timed::Withdrawn(_) => unreachable!("it has no time limit"),
        }
    }

    /// Ada's `select E; else`: a timed call with no time left.
    #[track_caller]
    pub fn try_call(&self, arguments: A) -> Result<Timed<A, R>, Error> {
        self.call_within(arguments, Some(Limit::After(Duration::ZERO)))
    }

    /// Ada's `select E; or delay`: withdrawn if still queued after `limit`.
    #[track_caller]
    pub fn call_timeout(
        &self,
        arguments: A,
        limit: Duration,
    ) -> Result<Timed<A, R>, Error> {
        self.call_within(arguments, Some(Limit::after(limit)))
    }

    /// Ada's `select E; or delay until`.
    #[track_caller]
    pub fn call_deadline(
        &self,
        arguments: A,
        deadline: Instant,
    ) -> Result<Timed<A, R>, Error> {
        self.call_within(arguments, Some(Limit::At(deadline)))
    }

    /// Ada's `E'Count`: how many calls are queued.
    #[track_caller]
    pub fn count(&self) -> usize {
        let entry = self.queue.0;
        if is_in_action() {
            let own = with_kernel(|k| {
                k.is_inside_owner(this_thread(), entry).then(|| k.count(entry))
            });
            if let Some(count) = own {
                return count;
            }
        }
        stop_before(Action::Count { entry }, Some(Location::caller()));
        // Nobody sees an object's queues in the middle of an action, except
        // another action, which might deadlock if it took this lock too.
        let count = match with_kernel(|k| k.object_of(entry)) {
            Some(object) if !is_in_action() => object.count(entry),
            Some(_) => {
                client::note(|| Event::InternalSeen {
                    action: Action::ServeNext,
                });
                with_kernel(|k| k.read_count(entry))
            }
            None => with_kernel(|k| k.read_count(entry)),
        };
        stop_optionally(Action::Continue);
        count
    }

    #[track_caller]
    fn call_within(
        &self,
        arguments: A,
        limit: Option<Limit>,
    ) -> Result<Timed<A, R>, Error> {
        let (place, entry) = (Location::caller(), self.queue.0);
        waiting(|me| {
            let is_deferred = me.defers_abort(place);
            let limit = limit.map(time::start);
            let before =
                || Before::Call { entry, limit: limit.clone(), is_deferred };
            let answer = if let Choice::Expire { .. } =
                me.stop(before, Some(place))
            {
                with_kernel(|k| k.note_late_server(me.id, entry));
                Answer::Withdrawn { arguments: Box::new(arguments) }
            } else {
                let timer = match &limit {
                    None => Timer::None,
                    Some(it) if with_kernel(|k| k.has_passed(it)) => {
                        Timer::Expired
                    }
                    Some(_) => Timer::Pending,
                };
                let call = self.issue(me, arguments, timer, is_deferred);
                let limit =
                    limit.filter(|_| timer == Timer::Pending).map(|it| (it, 0));
                me.wait(limit.as_slice(), |k| k.await_answer(call, place))
            };
            if is_deferred {
                me.stop_after_wait();
                me.count_deferral(place);
            } else {
                me.heed_abort(place)?;
            }
            me.heed_deadlock(place, read(answer))
        })
    }

    pub(super) fn issue(
        &self,
        me: &Current,
        given: A,
        timer: Timer,
        is_deferred: bool,
    ) -> CallId {
        let (entry, arguments) = (self.queue.0, Box::new(given));
        let (id, for_object) = with_kernel(|k| {
            k.fire_delays(me.id);
            let id = k.new_call(me.id, timer, is_deferred);
            (id, k.deliver(Call { id, arguments }, entry))
        });
        if let Some((object, call)) = for_object {
            object.receive(Some((call, entry)));
        }
        id
    }
}

/// Only now, with the wait over, are unused arguments dropped.
pub fn read<A: 'static, R: 'static>(
    answer: Answer,
) -> Result<Timed<A, R>, Error> {
    match answer {
        Answer::Served { result } => Ok(Timed::Served(unpack(result))),
        Answer::Accepted { arguments } => {
            drop(arguments);
            Ok(Timed::Served(unpack(Box::new(()))))
        }
        Answer::Withdrawn { arguments } => {
            Ok(Timed::Withdrawn(unpack(arguments)))
        }
        Answer::Refused { error, arguments } => {
            drop(arguments);
            Err(error)
        }
    }
}

pub fn unpack<T: 'static>(parcel: Parcel) -> T {
    *parcel.downcast().expect("a call keeps its profile")
}
