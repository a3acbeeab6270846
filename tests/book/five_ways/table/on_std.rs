//! The column of `port_std`.

use std::sync::mpsc::{
    Receiver, Sender, SyncSender, TryRecvError, sync_channel,
};
use std::thread;
use std::time::Duration;

use lamport_rendezvous::protocol::Site;

use super::{REQUEST, waiting_site};
use crate::five_ways::port_std::Entry::{self, Attente, Demande, Fin, Recoit};
use crate::five_ways::port_std::{Own, call, entries, serve};

type Calls = Sender<(Entry, SyncSender<()>)>;

/// The first half of a call. The caller would then wait on the result.
fn send(site: &Calls, entry: Entry) -> Receiver<()> {
    let (reply, done) = sync_channel(1);
    site.send((entry, reply)).unwrap();
    done
}

/// Runs the loop on this thread, until it has received these calls.
fn after_calls_of_closed_entries(
    calls: Vec<Entry>,
) -> (Own, Vec<Receiver<()>>) {
    let (site, mut own) = entries();
    let callers = calls.into_iter().map(|entry| send(&site, entry)).collect();
    drop(site);
    serve(&mut own, waiting_site(), &mut |_, _| {});
    (own, callers)
}

fn start() -> Calls {
    let (site, mut own) = entries();
    thread::spawn(move || serve(&mut own, Site::new(1, 2), &mut |_, _| {}));
    site
}

pub fn a_closed_entry_holds_its_callers() -> bool {
    let (_own, callers) =
        after_calls_of_closed_entries(vec![Demande, Attente, Fin]);
    callers.iter().all(|done| done.try_recv() == Err(TryRecvError::Empty))
}

pub fn an_expired_call_is_never_served() -> bool {
    let (site, mut own) = entries();
    send(&site, Demande).recv_timeout(Duration::ZERO).unwrap_err();
    drop(site);
    let mut is_served = false;
    serve(&mut own, Site::new(1, 2), &mut |_, _| is_served = true);
    !is_served
}

pub fn waiting_calls_can_be_counted() -> bool {
    let (own, _callers) =
        after_calls_of_closed_entries(vec![Demande, Attente, Attente, Fin]);
    [own.demande.len(), own.attente.len(), own.fin.len()] == [1, 2, 1]
}

pub fn the_loop_ends_with_its_master() -> bool {
    let site = thread::spawn(start).join().unwrap();
    call(&site, Recoit(REQUEST)).is_err()
}

pub fn the_loop_outlasts_its_user() -> bool {
    let user = start();
    let carrier = user.clone();
    drop(user);
    call(&carrier, Recoit(REQUEST)).is_ok()
}

pub fn a_late_caller_waits_for_the_body() -> bool {
    let (site, mut own) = entries();
    let mut caller = Some(send(&site, Recoit(REQUEST)));
    drop(site);
    let mut has_left = false;
    // The caller's time runs out inside the body, whose reply then finds nobody.
    serve(&mut own, Site::new(1, 2), &mut |_, _| {
        has_left = caller.take().unwrap().recv_timeout(Duration::ZERO).is_err();
    });
    !has_left
}
