//! A task's side of the rendezvous, and the `delay` statement.

use std::marker::PhantomData;
use std::panic::Location;
use std::time::{Duration, Instant};

use super::body::{self, Exit};
use super::control::protocol::Action;
use super::current::{Current, stop_optionally, waiting};
use super::deadline::{Deadline, Limit};
use super::declare::{InTask, Own};
use super::error::Error;
use super::kernel::{self, Alternative, Before, Call, Place};
use super::panics::{catching, insist};
use super::time;

impl<A: Send + 'static> Own<A, (), InTask> {
    /// Ada's `accept E;`: waits for a call, and lets the caller go on.
    #[track_caller]
    pub fn accept(&self) -> Result<(), Error> {
        choose(&[bodyless(self).alternative]).map(drop)
    }
}

impl<A: Send + 'static, R: Send + 'static> Own<A, R, InTask> {
    /// Ada's `accept E do … end`: waits for a call, and holds the caller while
    /// `body` runs. If `body` fails or panics, both sides get the error.
    #[track_caller]
    pub fn accept_do(
        &self,
        body: impl FnOnce(A) -> Result<R, Exit<A, R>>,
    ) -> Result<(), Error> {
        let open = with_body(self);
        choose(&[open.alternative])?.serve(&open, body)
    }
}

/// Ada's `delay`. Unlike `thread::sleep` it can be aborted, and under
/// `lamport trace` and `lamport explore` it takes no time.
#[track_caller]
pub fn delay(duration: Duration) -> Result<(), Error> {
    delay_for(Limit::after(duration))
}

/// Ada's `delay until`. Work the time out from [`clock`](super::clock).
#[track_caller]
pub fn delay_until(time: Instant) -> Result<(), Error> {
    delay_for(Limit::At(time))
}

#[track_caller]
fn delay_for(limit: Limit) -> Result<(), Error> {
    let place = Location::caller();
    waiting(|me| {
        await_choice(me, &[Alternative::Delay(limit)], place).map(drop)
    })
}

/// An alternative, with the types of the body that goes with it.
pub struct Typed<A = (), R = ()> {
    pub alternative: Alternative,
    profile: PhantomData<fn(A) -> R>,
}

fn typed<A, R>(alternative: Alternative) -> Typed<A, R> {
    Typed { alternative, profile: PhantomData }
}

pub fn closed<A, R>(what: &'static str, guard: &'static str) -> Typed<A, R> {
    typed(Alternative::Closed { what, guard })
}

pub fn bodyless<A>(own: &Own<A, (), InTask>) -> Typed {
    typed(Alternative::Accept { entry: own.queue.0, has_body: false })
}

pub fn with_body<A, R>(own: &Own<A, R, InTask>) -> Typed<A, R> {
    typed(Alternative::Accept { entry: own.queue.0, has_body: true })
}

pub fn or_delay(limit: Limit) -> Typed {
    typed(Alternative::Delay(limit))
}

pub fn terminate() -> Typed {
    typed(Alternative::Terminate)
}

pub fn otherwise() -> Typed {
    typed(Alternative::Else)
}

/// Waits until one of the alternatives can be taken.
#[track_caller]
pub fn choose(alternatives: &[Alternative]) -> Result<Chosen, Error> {
    let place = Location::caller();
    waiting(|me| {
        if me.was_terminated.get() {
            return Err(insist(Error::Terminated));
        }
        me.stop(|| Before::Select(alternatives.to_vec()), Some(place));
        await_choice(me, alternatives, place)
    })
}

fn await_choice(
    me: &Current,
    alternatives: &[Alternative],
    place: Place,
) -> Result<Chosen, Error> {
    let limits = start_delays(alternatives);
    let chosen =
        me.wait(&limits, |k| k.await_choice(me.id, alternatives, place));
    match chosen {
        Err(Error::Terminated) => {
            me.was_terminated.set(true);
            me.stop_after_wait();
        }
        // A rendezvous that has begun is finished first.
        Ok(kernel::Chosen(_, Some(_))) => me.stop_after_wait(),
        _ => me.heed_abort(place)?,
    }
    let kernel::Chosen(number, call) = me.heed_deadlock(place, chosen)?;
    Ok(Chosen { ahead: Some(number), call, place })
}

/// In order of time, each with the number of its alternative.
fn start_delays(alternatives: &[Alternative]) -> Vec<(Deadline, usize)> {
    if alternatives.iter().all(|it| it.limit().is_none()) {
        return vec![];
    }
    let numbered = alternatives.iter().zip(0..);
    let (limits, numbers): (Vec<_>, Vec<_>) =
        numbered.filter_map(|(it, number)| Some((it.limit()?, number))).unzip();
    let mut started =
        Vec::from_iter(time::start_all(&limits).into_iter().zip(numbers));
    started.sort_by_key(|(it, _)| {
        (it.real(), it.as_virtual().map(|it| it.clock.time))
    });
    started
}

pub struct Chosen {
    /// How many alternatives stand before it.
    ahead: Option<usize>,
    call: Option<Call>,
    place: Place,
}

impl Chosen {
    /// Asked of each alternative in turn: is this the one?
    pub fn is_next(&mut self) -> bool {
        self.ahead = self.ahead.and_then(|ahead| ahead.checked_sub(1));
        self.ahead.is_none()
    }

    pub fn serve<A: Send + 'static, R: Send + 'static>(
        self,
        _: &Typed<A, R>,
        body: impl FnOnce(A) -> Result<R, Exit<A, R>>,
    ) -> Result<(), Error> {
        let call = self.call.expect("an accept with a body");
        waiting(|me| {
            me.accepts.update(|depth| depth + 1);
            let ran = catching(|| body::run(call, body));
            me.accepts.update(|depth| depth - 1);
            match ran.unwrap_or_else(|unwinding| unwinding.resume()) {
                Ok(None) => {}
                Ok(Some((call, to))) => to.receive(call),
                Err(error) => {
                    stop_optionally(Action::Continue);
                    return Err(error);
                }
            }
            me.heed_abort(self.place)
        })
    }
}
