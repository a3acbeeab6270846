//! The port's column.

use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use lamport_rendezvous::protocol::{Message, Site};
use lamport_rendezvous::{Call, call, spawn};

use super::{REQUEST, waiting_site};

fn request() -> (Call<Message>, Receiver<()>) {
    let (reply, done) = bounded(1);
    (Call { arguments: REQUEST, reply }, done)
}

/// Runs `meanwhile` while the site is held in the body of a `recoit`. Returns
/// its result, and how many more calls the site served afterwards.
fn while_busy<T>(
    meanwhile: impl FnOnce(&Sender<Call<Message>>) -> T,
) -> (T, usize) {
    let ((began, bodies), (hold, held)) = (unbounded(), bounded::<()>(0));
    let (_user, recoit, _) = spawn(Site::new(1, 2), move |_, _| {
        began.send(()).unwrap();
        held.recv().ok();
    });
    recoit.send(request().0).unwrap();
    bodies.recv().unwrap();
    let result = meanwhile(&recoit);
    drop((hold, recoit));
    (result, bodies.iter().count())
}

fn serves_recoit_with_no_user(site: Site) -> bool {
    let (user, recoit, _) = spawn(site, |_, _| {});
    drop(user);
    // The select that takes the first call may have begun before the drop.
    (0..2).all(|_| call(&recoit, REQUEST).is_ok())
}

/// An entry whose callers have gone is always ready, and taking it ends the
/// site. So if the last arm is reached, the first three were skipped.
pub fn a_closed_entry_holds_its_callers() -> bool {
    serves_recoit_with_no_user(waiting_site())
}

pub fn an_expired_call_is_never_served() -> bool {
    let (sent, served) =
        while_busy(|recoit| recoit.send_timeout(request().0, Duration::ZERO));
    sent.is_err() && served == 0
}

pub fn waiting_calls_can_be_counted() -> bool {
    let (count, _) = while_busy(|recoit| {
        recoit.try_send(request().0).ok();
        recoit.len()
    });
    count == 1
}

pub fn the_loop_ends_with_its_master() -> bool {
    let master = thread::spawn(|| spawn(Site::new(1, 2), |_, _| {}));
    let (_user, recoit, _) = master.join().unwrap();
    call(&recoit, REQUEST).is_err()
}

pub fn the_loop_outlasts_its_user() -> bool {
    serves_recoit_with_no_user(Site::new(1, 2))
}

pub fn a_late_caller_waits_for_the_body() -> bool {
    const LIMIT: Duration = Duration::from_millis(5);
    // The body begins after the call, so it ends after the call's deadline.
    let (_user, recoit, _) =
        spawn(Site::new(1, 2), |_, _| thread::sleep(LIMIT));
    // A call that the site is too slow to accept shows nothing.
    loop {
        let (call, done) = request();
        if recoit.send_timeout(call, LIMIT).is_ok() {
            return done.recv().is_ok();
        }
    }
}
