//! The column of `port_tokio`. These poll each future by hand, on one thread.
//! Dropping a call's future is what tokio's `timeout` does when it expires.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use lamport_rendezvous::Error;
use lamport_rendezvous::protocol::Site;

use super::{REQUEST, waiting_site};
use crate::five_ways::port_tokio::{Entry, call, entries, serve};

/// Lets `future` run as far as it can.
fn poll<F: Future>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

/// A call that has reached its entry, and waits for the reply.
fn queued<T>(
    entry: &Entry<T>,
    arguments: T,
) -> Pin<Box<impl Future<Output = Result<(), Error>>>> {
    let mut caller = Box::pin(call(entry, arguments));
    assert!(poll(caller.as_mut()).is_pending());
    caller
}

pub fn a_closed_entry_holds_its_callers() -> bool {
    let (user, _recoit, mut own) = entries();
    let mut callers = user.each_ref().map(|entry| queued(entry, ()));
    let site = pin!(serve(&mut own, waiting_site(), |_, _| {}));
    assert!(poll(site).is_pending());
    callers.iter_mut().all(|caller| poll(caller.as_mut()).is_pending())
}

pub fn an_expired_call_is_never_served() -> bool {
    let ([demande, _attente, _fin], _recoit, mut own) = entries();
    drop(queued(&demande, ()));
    let mut is_served = false;
    let site = serve(&mut own, Site::new(1, 2), |_, _| is_served = true);
    assert!(poll(pin!(site)).is_pending());
    !is_served
}

pub fn waiting_calls_can_be_counted() -> bool {
    let ([demande, attente, fin], _recoit, mut own) = entries();
    let _callers =
        [&demande, &attente, &attente, &fin].map(|entry| queued(entry, ()));
    let site = serve(&mut own, waiting_site(), |_, _| {});
    assert!(poll(pin!(site)).is_pending());
    [own.demande.len(), own.attente.len(), own.fin.len()] == [1, 2, 1]
}

/// Nothing tells the loop of a master. It waits while anybody holds an entry.
pub fn the_loop_ends_with_its_master() -> bool {
    let (user, recoit, mut own) = entries();
    let mut site = pin!(serve(&mut own, Site::new(1, 2), |_, _| {}));
    if poll(site.as_mut()).is_ready() {
        return true;
    }
    drop((user, recoit));
    assert!(poll(site).is_ready());
    false
}

pub fn the_loop_outlasts_its_user() -> bool {
    let (user, recoit, mut own) = entries();
    drop(user);
    let mut site = pin!(serve(&mut own, Site::new(1, 2), |_, _| {}));
    let has_stayed = poll(site.as_mut()).is_pending();
    let mut carrier = queued(&recoit, REQUEST);
    has_stayed
        && poll(site).is_pending()
        && poll(carrier.as_mut()) == Poll::Ready(Ok(()))
}

pub fn a_late_caller_waits_for_the_body() -> bool {
    let (_user, recoit, mut own) = entries();
    let mut caller = Some(queued(&recoit, REQUEST));
    // The caller's time runs out inside the body, whose reply then finds nobody.
    let site = serve(&mut own, Site::new(1, 2), |_, _| caller = None);
    assert!(poll(pin!(site)).is_pending());
    caller.is_some()
}
