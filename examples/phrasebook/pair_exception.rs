//! A panic in the server reaches the caller without its cause. A
//! `Result` sent as the reply reaches both threads.

use crossbeam_channel::{Sender, bounded};
use std::{panic, thread};

// ANCHOR: right
type Outcome = Result<(), &'static str>;

fn debit(amount: u32) -> Outcome {
    if amount > 10 {
        return Err("not enough money");
    }
    Ok(())
}

fn failure_as_a_reply() {
    let (withdraw, calls) = bounded::<(u32, Sender<_>)>(0);
    let bank = thread::spawn(move || {
        let (amount, reply) = calls.recv().unwrap();
        let outcome = debit(amount);
        reply.send(outcome).unwrap();
        outcome
    });

    let (reply, answer) = bounded(1);
    withdraw.send((50, reply)).unwrap();
    if let Err(cause) = answer.recv().unwrap() {
        println!("caller: {cause}");
    }
    if let Err(cause) = bank.join().unwrap() {
        println!("bank: {cause}");
    }
}
// ANCHOR_END: right

// ANCHOR: trap
fn panicking_body() {
    let (withdraw, calls) = bounded::<(u32, Sender<()>)>(0);
    thread::spawn(move || {
        let (amount, reply) = calls.recv().unwrap();
        debit(amount).unwrap();
        reply.send(()).unwrap();
    });
    let (reply, answer) = bounded(1);
    withdraw.send((50, reply)).unwrap();
    println!("naive: caller: {:?}", answer.recv());
}
// ANCHOR_END: trap

fn main() {
    // Keep the panic's report off standard error.
    panic::set_hook(Box::new(|_| {}));
    panicking_body();
    drop(panic::take_hook());

    failure_as_a_reply();
}
