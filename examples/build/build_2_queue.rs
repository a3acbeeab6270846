//! Version 2: a queue that can be counted and left.
#![allow(dead_code, reason = "each version uses its own part")]

mod kernel;
mod queue;

use crate::{kernel::*, queue::*};

// ANCHOR: works
fn three_callers(me: Name) {
    let callers = [("a", 1), ("b", 2), ("c", 3)].map(|(name, n)| {
        let caller = start(name, move |me| _ = call(me, "square", n));
        drop(until(|k| k.count("square") == n as usize));
        caller
    });
    println!("3 callers, and the count is {}", KERNEL.lock().count("square"));
    println!("a timed call gets {:?}", timed_call(me, "square", 4));
    println!("the count is still {}", KERNEL.lock().count("square"));
    for caller in callers {
        accept(me, "square", |n| {
            println!("serving {n}");
            n * n
        });
        caller.join().unwrap();
    }
}
// ANCHOR_END: works

// ANCHOR: flaw
fn shelf(me: Name) {
    loop {
        accept(me, "put", |_| 0);
        accept(me, "take", |_| 0);
    }
}

fn two_deliveries(me: Name) {
    start("shelf", shelf);
    call(me, "put", 1);
    drop(until(|k| k.is_accepting("shelf")));
    println!("flaw: a second put gets {:?}", timed_call(me, "put", 1));
    KERNEL.lock().print();
}
// ANCHOR_END: flaw

fn main() {
    three_callers("main");
    two_deliveries("main");
}
