//! A send fails when the receiver is dropped, which need not be when
//! its thread ends. A call left in a buffer is never told.

use crossbeam_channel::{Sender, bounded};
use std::{thread, time::Duration};

const PATIENCE: Duration = Duration::from_millis(50);

// ANCHOR: right
fn owned_receiver() {
    let (ask, calls) = bounded(0);
    thread::spawn(move || {
        calls.recv().unwrap();
        // End with a sender blocked and not received.
        thread::sleep(PATIENCE);
    });
    for label in ["first", "waiting", "later"] {
        match ask.send(()) {
            Ok(()) => println!("{label} call: served"),
            Err(e) => println!("{label} call: {e}"),
        }
    }
}
// ANCHOR_END: right

// ANCHOR: trap
fn borrowed_receiver() {
    let (ask, calls) = bounded(0);
    thread::scope(|s| {
        s.spawn(|| calls.recv().unwrap());
        ask.send(()).unwrap();
    }); // The server has ended; `calls` lives on.
    let sent = ask.send_timeout((), PATIENCE);
    println!("naive: borrowed: {}", sent.unwrap_err());
}

fn buffered_call() {
    let (ask, calls) = bounded::<Sender<()>>(1);
    let (reply, answer) = bounded(1);
    ask.send(reply).unwrap();
    thread::spawn(move || drop(calls)).join().unwrap();
    let got = answer.recv_timeout(PATIENCE);
    println!("naive: buffered: {}", got.unwrap_err());
}
// ANCHOR_END: trap

fn main() {
    borrowed_receiver();
    buffered_call();
    owned_receiver();
}
