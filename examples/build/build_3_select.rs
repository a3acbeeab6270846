//! Version 3: select and guards.
#![allow(dead_code, reason = "each version uses its own part")]

mod kernel;
mod queue;
mod select;

use crate::{kernel::*, queue::*, select::*};

// ANCHOR: shelf
fn shelf(me: Name) {
    let mut stock = 0;
    loop {
        let call = select(me, &[(stock > 0, "take"), (stock < 2, "put")]);
        match call.entry {
            "take" => stock -= 1,
            _ => stock += 1,
        }
        reply(call, stock);
    }
}
// ANCHOR_END: shelf

// ANCHOR: main
fn main() {
    let shelf = start("shelf", shelf);
    for entry in ["take", "put", "put", "put", "take"] {
        drop(until(|k| k.is_accepting("shelf")));
        println!("{entry} gets {:?}", timed_call("main", entry, 1));
    }

    // `shelf.join()` would never return.
    std::thread::sleep(5 * LIMIT);
    println!("flaw: no calls are left; shelf ended: {}", shelf.is_finished());
    until(|k| k.is_accepting("shelf")).print();
}
// ANCHOR_END: main
