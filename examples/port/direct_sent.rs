//! A `sent` that calls the other site's `recoit` itself, with no link between.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crossbeam_channel::{Sender, unbounded};
use lamport_rendezvous::protocol::{Message, Site};
use lamport_rendezvous::{Call, Error, call, spawn};

fn main() -> Result<(), Error> {
    let recoits = Arc::new(OnceLock::<Vec<Sender<Call<Message>>>>::new());
    let (report, reports) = unbounded();
    let start = |me| {
        let (recoits, report) = (Arc::clone(&recoits), report.clone());
        let (site, recoit, _thread) =
            spawn(Site::new(me, 2), move |message, j| {
                report.send((me, Some((j, message)))).ok();
                call(&recoits.wait()[j - 1], message).ok();
                report.send((me, None)).ok();
            });
        (site, recoit)
    };
    let (sites, entries): (Vec<_>, _) = (1..=2).map(start).unzip();
    recoits.get_or_init(|| entries);

    sites[0].demande()?;
    // A site that is making a call accepts none, so a ring of calls is final.
    let mut waits_for = BTreeMap::new();
    for (me, calling) in reports {
        let Some((j, Message { msg_type, .. })) = calling else {
            waits_for.remove(&me);
            continue;
        };
        println!("site {me} waits for site {j} to take its {msg_type}");
        waits_for.insert(me, j);
        if waits_for.get(&j) == Some(&me) {
            println!("deadlock: neither can get back to its select");
            break;
        }
    }
    // The two threads can never be joined. They go with the process.
    Ok(())
}
