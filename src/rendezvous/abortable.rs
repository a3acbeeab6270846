//! `select … then abort`: work that goes on until a trigger comes (RM 9.7.4).

use std::panic::Location;

use super::control::protocol::Action;
use super::current::{Current, stop_before, waiting};
use super::deadline::Limit;
use super::entry::{Entry, Timed, read};
use super::error::Error;
use super::kernel::{Before, Place, Timer, Trigger, with_kernel};
use super::panics::{Unwinding, catching};
use super::time;

/// Which side of the select came to its end.
pub enum First<R, T> {
    Trigger(R),
    Work(T),
}

#[track_caller]
pub fn delay_then_abort<T>(
    limit: Limit,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<First<(), T>, Error> {
    let place = Location::caller();
    waiting(|me| {
        let trigger = Trigger::Time(time::start(limit));
        with_kernel(|k| k.begin_part(me.id, trigger));
        // If the time has come already, the work never starts.
        let worked = catching(|| me.heed_abort(place).and_then(|()| work()));
        stop_before(Action::EndPart, Some(place));
        let fired = with_kernel(|k| {
            k.fire_delays(me.id);
            k.end_part(me.id)
        });
        conclude(me, place, worked, fired.then_some(Ok(())))
    })
}

#[track_caller]
pub fn call_then_abort<A: Send + 'static, R: Send + 'static, T>(
    entry: &Entry<A, R>,
    arguments: A,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<First<R, T>, Error> {
    let place = Location::caller();
    waiting(|me| {
        me.insist_on_abort()?;
        me.stop(|| Before::TriggeringCall(entry.queue.0), Some(place));
        let call = entry.issue(me, arguments, Timer::None, false);
        // If the call is served without waiting, the work never starts.
        let mut worked = Ok(Err(Error::Aborted));
        if me.wait(&[], |k| k.await_part(call, place)) {
            worked = catching(|| me.heed_abort(place).and_then(|()| work()));
            stop_before(Action::EndPart, Some(place));
            with_kernel(|k| {
                k.end_part(me.id);
                k.expire(call);
            });
        }
        let answer = me.wait(&[], |k| k.await_answer(call, place));
        let triggered = match me.heed_deadlock(place, read(answer)) {
            Ok(Timed::<A, R>::Withdrawn(_)) => None,
            Ok(Timed::Served(result)) => Some(Ok(result)),
            Err(error) => Some(Err(error)),
        };
        conclude(me, place, worked, triggered)
    })
}

/// A failure of the work comes first, then an abort of more than the work.
fn conclude<R, T>(
    me: &Current,
    place: Place,
    worked: Result<Result<T, Error>, Unwinding>,
    triggered: Option<Result<R, Error>>,
) -> Result<First<R, T>, Error> {
    me.stop_after_wait();
    let is_aborted = me.hear_of_abort(place).is_some();
    let worked = match worked {
        Err(unwinding) if is_aborted || unwinding.error() != Error::Aborted => {
            unwinding.resume()
        }
        worked => worked.unwrap_or(Err(Error::Aborted)),
    };
    match (worked, triggered) {
        (Err(error), _) if error != Error::Aborted => Err(error),
        _ if is_aborted => Err(Error::Aborted),
        (_, Some(result)) => result.map(First::Trigger),
        (worked, None) => worked.map(First::Work),
    }
}
