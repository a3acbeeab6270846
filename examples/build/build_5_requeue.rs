//! Version 5: `requeue`.
#![allow(dead_code, reason = "each version uses its own part")]

mod customers;
mod kernel;
mod queue;
mod requeue;
mod select;
mod terminate;

use crate::{
    customers::*, kernel::*, queue::*, requeue::*, select::*, terminate::*,
};

// ANCHOR: shelf
fn shelf(me: Name, requeue: fn(Call, Name)) {
    let (mut stock, mut to_retry) = (3, 0);
    loop {
        let retry = (to_retry > 0, "later");
        let open = [retry, (true, "take"), (true, "put"), (true, TERMINATE)];
        let call = select(me, &open);
        to_retry -= usize::from(call.entry == "later");
        match call.entry {
            TERMINATE => return,
            "put" => {
                stock += call.argument;
                to_retry = KERNEL.lock().count("later");
                reply(call, stock);
            }
            _ if call.argument > stock => requeue(call, "later"),
            _ => {
                stock -= call.argument;
                reply(call, stock);
            }
        }
    }
}
// ANCHOR_END: shelf

fn impatient_orders() {
    master(|me| {
        start("shelf", |me| shelf(me, requeue));
        start("supplier", |me| {
            drop(until(|k| k.count("later") == 1));
            std::thread::sleep(3 * LIMIT);
            call(me, "put", 4);
        });
        drop(until(|k| k.is_accepting("shelf")));
        println!("timed, requeued: {:?}", timed_call(me, "take", 5));
    });
    master(|me| {
        start("shelf", |me| shelf(me, requeue_with_abort));
        drop(until(|k| k.is_accepting("shelf")));
        println!("timed, requeued with abort: {:?}", timed_call(me, "take", 5));
    });
}

// ANCHOR: flaw
fn crossed_calls() {
    for (name, other) in [("a", "b"), ("b", "a")] {
        start(name, move |me| {
            call(me, other, 0);
            accept(me, me, |_| 0);
        });
    }
    println!("flaw: a and b call each other, and nobody is told");
    until(|k| k.queue.len() == 2).print();
}
// ANCHOR_END: flaw

fn main() {
    master(|me| {
        start("shelf", |me| shelf(me, requeue));
        println!("3 in stock, and big wants 5:");
        println!("an order of 2 gets {:?}", big_then_small(me));
    });
    impatient_orders();
    crossed_calls();
}
