//! A task's side of the rendezvous, and the `delay` statement.

use std::marker::PhantomData;
use std::panic::Location;
use std::time::{Duration, Instant};

use super::body::{self, Exit};
use super::current::{Current, stop, waiting};
use super::declare::{InTask, Own};
use super::error::{Error, insist};
use super::journal::{self, note};
use super::kernel::{self, Alternative, Call, Place};
use super::time::after;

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
    delay_until(after(duration))
}

/// Ada's `delay until`. Work the time out from [`clock`](super::clock).
#[track_caller]
pub fn delay_until(time: Instant) -> Result<(), Error> {
    let place = Location::caller();
    waiting(|me| {
        note!("at {} {}", place.line(), place.file());
        note!("delay");
        await_choice(me, &[Alternative::Delay(time)], place).map(drop)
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

pub fn or_delay(time: Instant) -> Typed {
    typed(Alternative::Delay(time))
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
        if journal::is_kept() {
            let has = |wanted| u8::from(alternatives.contains(&wanted));
            let [a, b] = [Alternative::Else, Alternative::Terminate].map(has);
            let open = alternatives.iter().filter_map(|open| open.entry());
            let open: String = open.map(|entry| format!(" {entry}")).collect();
            stop(Some(place), format_args!("select {a} {b}{open}"));
        }
        await_choice(me, alternatives, place)
    })
}

fn await_choice(
    me: &Current,
    alternatives: &[Alternative],
    place: Place,
) -> Result<Chosen, Error> {
    let limit = alternatives.iter().filter_map(|open| open.time()).min();
    let chosen = me.wait(limit, |k| k.await_choice(me.id, alternatives, place));
    match chosen {
        Err(Error::Terminated) => me.was_terminated.set(true),
        // A rendezvous that has begun is finished first.
        Ok(kernel::Chosen(_, Some(_))) => {
            me.rest();
            me.stir();
        }
        _ => me.heed_abort()?,
    }
    let kernel::Chosen(number, call) = chosen?;
    Ok(Chosen { ahead: Some(number), call })
}

pub struct Chosen {
    /// How many alternatives stand before it.
    ahead: Option<usize>,
    call: Option<Call>,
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
        if let Some((call, to)) = body::run(call, body)? {
            to.receive(call);
        }
        waiting(Current::heed_abort)
    }
}
