//! A timed call is `send_timeout` and then an untimed wait for the
//! reply. Timing the reply too abandons a call that was accepted.

use crossbeam_channel::{SendError, Sender, bounded};
use crossbeam_channel::{SendTimeoutError, TrySendError};
use std::{sync::Barrier, thread, time::Duration};

const LIMIT: Duration = Duration::from_millis(20);

// ANCHOR: right
type Buy = Sender<Sender<u32>>;

fn conditional_call(buy: &Buy) -> Option<u32> {
    let (reply, answer) = bounded(1);
    match buy.try_send(reply) {
        Ok(()) => Some(answer.recv().unwrap()),
        Err(TrySendError::Full(_)) => None,
        Err(_) => panic!("the office has ended"),
    }
}

fn timed_call(buy: &Buy) -> Option<u32> {
    let (reply, answer) = bounded(1);
    match buy.send_timeout(reply, LIMIT) {
        // Once accepted, the call has no limit.
        Ok(()) => Some(answer.recv().unwrap()),
        Err(SendTimeoutError::Timeout(_)) => None,
        Err(_) => panic!("the office has ended"),
    }
}

fn shut_then_open() {
    let (open, opens) = bounded(0);
    let (buy, calls): (Buy, _) = bounded(0);
    thread::spawn(move || {
        opens.recv().unwrap();
        let reply = calls.recv().unwrap();
        thread::sleep(3 * LIMIT);
        reply.send(1).unwrap();
    });

    if conditional_call(&buy).is_none() {
        println!("shut: conditional call refused");
    }
    if timed_call(&buy).is_none() {
        println!("shut: timed call withdrawn");
    }

    open.send(()).unwrap();
    let ticket = loop {
        if let Some(ticket) = timed_call(&buy) {
            break ticket;
        }
    };
    println!("open: timed call got ticket {ticket}");
}
// ANCHOR_END: right

// ANCHOR: trap
fn timed_reply() {
    let (buy, calls) = bounded::<Sender<u32>>(0);
    let slow = Barrier::new(2);
    thread::scope(|s| {
        s.spawn(|| {
            let reply = calls.recv().unwrap();
            slow.wait(); // A slow body.
            if let Err(SendError(n)) = reply.send(1) {
                println!("naive: ticket {n} sold to nobody");
            }
        });
        let (reply, answer) = bounded(1);
        buy.send(reply).unwrap();
        let got = answer.recv_timeout(LIMIT);
        println!("naive: the caller got {got:?}");
        drop(answer);
        slow.wait();
    });
}
// ANCHOR_END: trap

fn main() {
    timed_reply();
    shut_then_open();
}
