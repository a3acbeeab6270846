//! The column of `port_rendezvous`.

use std::thread;
use std::time::Duration;

use lamport_rendezvous::protocol::Site;
use lamport_rendezvous::rendezvous::*;

use super::{REQUEST, waiting_site};
use crate::five_ways::port_rendezvous::{ExclusionMutuelle, serve};

const LIMIT: Duration = Duration::from_millis(5);

fn new_site() -> Task<ExclusionMutuelle> {
    Task::new("site")
}

/// Queues `calls` at each closed entry, and counts them once the loop has run.
fn counts_at_closed_entries(calls: usize) -> [usize; 3] {
    let site = new_site();
    let closed = [&site.demande, &site.attente, &site.fin];
    let counts = master(|m| {
        for entry in closed {
            for _ in 0..calls {
                // The abort below refuses the call.
                m.spawn("caller", || entry.call(()).or(Ok(())));
            }
            while entry.count() < calls {
                thread::yield_now();
            }
        }
        m.start(&site, |me| serve(me, waiting_site(), &mut |_, _| {}));
        // This is the last alternative, so an open entry would go before it.
        site.recoit.call(REQUEST)?;
        let counts = closed.map(|entry| entry.count());
        abort(&site)?;
        Ok(counts)
    });
    counts.unwrap()
}

pub fn a_closed_entry_holds_its_callers() -> bool {
    counts_at_closed_entries(1) == [1; 3]
}

pub fn an_expired_call_is_never_served() -> bool {
    let (site, mut served) = (new_site(), 0);
    let expired = site.recoit.call_timeout(REQUEST, LIMIT);
    assert_eq!(expired, Ok(Timed::Withdrawn(REQUEST)));
    master(|m| {
        m.start(&site, |me| {
            serve(me, Site::new(1, 2), &mut |_, _| served += 1)
        });
        Ok(())
    })
    .unwrap();
    served == 0
}

pub fn waiting_calls_can_be_counted() -> bool {
    counts_at_closed_entries(2) == [2; 3]
}

pub fn the_loop_ends_with_its_master() -> bool {
    let site = new_site();
    master(|m| {
        m.start(&site, |me| serve(me, Site::new(1, 2), &mut |_, _| {}));
        Ok(())
    })
    .unwrap();
    site.recoit.call(REQUEST).is_err()
}

pub fn the_loop_outlasts_its_user() -> bool {
    let site = new_site();
    let served = master(|m| {
        m.start(&site, |me| serve(me, Site::new(1, 2), &mut |_, _| {}));
        master(|users| {
            users.spawn("user", || site.demande.call(()));
            Ok(())
        })?;
        site.recoit.call(REQUEST)
    });
    served.is_ok()
}

pub fn a_late_caller_waits_for_the_body() -> bool {
    let (site, mut bodies) = (new_site(), 0);
    // The body begins after the call, so it ends after the call's deadline.
    let mut slow = |_, _| {
        bodies += 1;
        thread::sleep(LIMIT);
    };
    master(|m| {
        m.start(&site, |me| serve(me, Site::new(1, 2), &mut slow));
        // A call that the site is too slow to accept shows nothing.
        while site.recoit.call_timeout(REQUEST, LIMIT)? != Timed::Served(()) {}
        Ok(())
    })
    .unwrap();
    // A caller that left during a body would have called again.
    bodies == 1
}
