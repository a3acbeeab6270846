//! An accept with a body needs a reply, and each call needs a
//! reply channel of its own.

use crossbeam_channel::{Sender, bounded, unbounded};
use parking_lot::Mutex;
use std::{sync::Barrier, thread};

// ANCHOR: right
type Square = Sender<(u32, Sender<u32>)>;

fn start_server() -> Square {
    let (square, calls) = bounded::<(u32, Sender<_>)>(0);
    thread::spawn(move || {
        for (n, reply) in calls {
            // A caller that has left needs no answer.
            let _ = reply.send(n * n);
        }
    });
    square
}

fn caller(square: &Square) {
    for n in 3..=4 {
        let (reply, answer) = bounded(1);
        square.send((n, reply)).unwrap();
        let result = answer.recv().unwrap();
        println!("square of {n}: {result}");
    }
}
// ANCHOR_END: right

// ANCHOR: trap
fn no_reply() {
    let (square, calls) = bounded(0);
    let result = Mutex::new(0);
    let slow = Barrier::new(2);
    thread::scope(|s| {
        s.spawn(|| {
            let n: u32 = calls.recv().unwrap();
            slow.wait(); // A slow body.
            *result.lock() = n * n;
        });
        square.send(3).unwrap();
        let seen = *result.lock();
        println!("naive: no reply, square of 3: {seen}");
        slow.wait();
    });
}

fn shared_reply(square: &Square) {
    let (reply, answers) = unbounded();
    // One caller asks, and is slow to collect.
    square.send((3, reply.clone())).unwrap();
    // Another asks, and collects at once.
    square.send((4, reply)).unwrap();
    let seen = answers.recv().unwrap();
    println!("naive: shared reply, square of 4: {seen}");
}
// ANCHOR_END: trap

fn main() {
    no_reply();
    shared_reply(&start_server());
    caller(&start_server());
}
