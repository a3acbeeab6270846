//! Senders blocked on `bounded(0)` cannot be counted. Calls that
//! wait in a buffer, each with its reply channel, can.

use crossbeam_channel::{bounded, unbounded};
use std::{thread, time::Duration};

// ANCHOR: right
fn buffered_calls() {
    let (serve, calls) = unbounded();
    // Start each caller once the last is queued.
    for id in 1..=8 {
        let serve = serve.clone();
        thread::spawn(move || {
            let (reply, answer) = bounded(0);
            serve.send((id, reply)).unwrap();
            answer.recv().unwrap()
        });
        while calls.len() < id {
            thread::sleep(Duration::from_millis(1));
        }
    }
    println!("waiting: {}", calls.len());

    print!("served:");
    for (id, reply) in calls.try_iter() {
        print!(" {id}");
        reply.send(()).unwrap();
    }
    println!();
}
// ANCHOR_END: right

// ANCHOR: trap
fn blocked_senders() {
    let (serve, calls) = bounded(0);
    for id in 1..=8 {
        let serve = serve.clone();
        thread::spawn(move || serve.send(id).unwrap());
        // Nothing tells us when it has blocked.
        thread::sleep(Duration::from_millis(10));
    }
    println!("naive: len() is {}", calls.len());
    let in_turn = |id: &u32| calls.recv() == Ok(*id);
    let n = (1..=8).filter(in_turn).count();
    println!("measured: {n} of 8 senders served in turn");
}
// ANCHOR_END: trap

fn main() {
    blocked_senders();
    buffered_calls();
}
