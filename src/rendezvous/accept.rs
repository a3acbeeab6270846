//! A task's side of the rendezvous.

use std::marker::PhantomData;
use std::time::{Duration, Instant};

use super::current::{after, as_task};
use super::kernel::{Alternative, Call, News, State, with_kernel};
use super::{Error, Exit, InTask, Own, action, body};

impl<A: Send + 'static> Own<A, (), InTask> {
    /// Ada's `accept E;`: waits for a call, and lets the caller go on.
    pub fn accept(&self) -> Result<(), Error> {
        choose(&[bodyless(self).alternative]).map(drop)
    }
}

impl<A: Send + 'static, R: Send + 'static> Own<A, R, InTask> {
    /// Ada's `accept E do … end`: waits for a call, and holds the caller while
    /// `body` runs. If `body` fails or panics, both sides get the error.
    pub fn accept_do(
        &self,
        body: impl FnOnce(A) -> Result<R, Exit<A, R>>,
    ) -> Result<(), Error> {
        let open = with_body(self);
        choose(&[open.alternative])?.serve(&open, body)
    }
}

/// An alternative, with the types of the body that goes with it.
pub struct Typed<A = (), R = ()> {
    pub alternative: Alternative,
    profile: PhantomData<fn(A) -> R>,
}

fn typed<A, R>(alternative: Alternative) -> Typed<A, R> {
    Typed { alternative, profile: PhantomData }
}

pub fn closed<A, R>() -> Typed<A, R> {
    typed(Alternative::Closed)
}

pub fn bodyless<A>(own: &Own<A, (), InTask>) -> Typed {
    typed(Alternative::Accept { entry: own.queue.0, has_body: false })
}

pub fn with_body<A, R>(own: &Own<A, R, InTask>) -> Typed<A, R> {
    typed(Alternative::Accept { entry: own.queue.0, has_body: true })
}

pub fn delay(delay: Duration) -> Typed {
    delay_until(after(delay))
}

pub fn delay_until(time: Instant) -> Typed {
    typed(Alternative::Delay(time))
}

pub fn terminate() -> Typed {
    typed(Alternative::Terminate)
}

pub fn otherwise() -> Typed {
    typed(Alternative::Else)
}

/// Waits until one of the alternatives can be taken.
pub fn choose(alternatives: &[Alternative]) -> Result<Chosen, Error> {
    action::forbid_waiting()?;
    let delays = alternatives.iter().zip(0..).filter_map(|pair| match pair {
        (&Alternative::Delay(until), number) => Some((until, number)),
        _ => None,
    });
    let earliest: Option<(Instant, usize)> = delays.min();
    let news = as_task(|me| {
        let time_out = || {
            with_kernel(|k| {
                if let (State::Selecting(_), Some((_, number))) =
                    (&k.tasks[me.id].state, earliest)
                {
                    k.wake(me.id, Ok(News::Chosen(number, None)));
                }
            });
        };
        with_kernel(|k| k.select(me.id, alternatives)).unwrap_or_else(|| {
            me.bell.linger(false);
            me.sleep(earliest.map(|(until, _)| until), time_out)
        })
    });
    match news? {
        News::Chosen(number, call) => Ok(Chosen { ahead: Some(number), call }),
        _ => unreachable!("it has made no call"),
    }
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
            to.deliver(call);
        }
        Ok(())
    }
}
