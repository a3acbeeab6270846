//! Sends two customers to the student's branches, on every schedule.

use std::time::Duration;

use lamport_rendezvous::explorer::Program;
use lamport_rendezvous::rendezvous::*;

use crate::{Verdict, scheduled};

// ANCHOR: given
entries! {
    pub struct Branch {
        pub send: Entry<u32>,
        pub deposit: Entry<u32>,
        pub balance: Entry<(), u32>,
    }
}
// ANCHOR_END: given

/// `program` calls [`play`].
pub fn judge(program: &Program) -> Verdict {
    let runs = scheduled::run_all(program)?;
    Ok(format!(
        "On every schedule of 2 transfers ({runs} runs) no task deadlocks or \
         fails,\nand the money has arrived when `send` returns.\nNot judged: a \
         Mutex or an atomic, and every mix of over 2 early time-outs."
    ))
}

pub fn play(
    body: impl Fn(Me<Branch>, &Branch) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let [north, south] = &["north", "south"].map(Task::<Branch>::new);
    // Each call multiplies the schedules, so only Ann looks for her money.
    let ann = || {
        north.send.call(10)?;
        match south.balance.call(())? {
            109 | 110 => Ok(()),
            has => raise(format!("10 was sent, yet south has {has}")),
        }
    };
    let bob =
        || delay(Duration::from_secs(1)).and_then(|()| south.send.call(1));
    master(|m| {
        m.start(north, |me| body(me, south));
        m.start(south, |me| body(me, north));
        master(|m| {
            m.spawn("Ann", ann);
            m.spawn("Bob", bob);
            Ok(())
        })?;
        match [north.balance.call(())?, south.balance.call(())?] {
            [91, 109] => Ok(()),
            have => raise(format!("the branches have {have:?}, not [91, 109]")),
        }
    })
}
