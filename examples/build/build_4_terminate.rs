//! Version 4: `terminate`.
#![allow(dead_code, reason = "each version uses its own part")]

mod customers;
mod kernel;
mod queue;
mod select;
mod terminate;

use crate::{customers::*, kernel::*, queue::*, select::*, terminate::*};

// ANCHOR: ring
fn node(me: Name, next: Name) {
    loop {
        // Each node has one entry, with the node's own name.
        let token = select(me, &[(true, me), (true, TERMINATE)]);
        if token.entry == TERMINATE {
            return;
        }
        let hops = token.argument;
        reply(token, 0);
        println!("token at {me}");
        if hops > 0 {
            call(me, next, hops - 1);
        }
    }
}

fn ring() {
    master(|me| {
        for (name, next) in [("a", "b"), ("b", "c"), ("c", "a")] {
            start(name, move |me| node(me, next));
        }
        call(me, "a", 3);
    });
    println!("the ring has ended");
}
// ANCHOR_END: ring

// ANCHOR: flaw
fn shelf(me: Name) {
    let mut stock = 3;
    loop {
        let open = [(stock > 0, "take"), (true, "put"), (true, TERMINATE)];
        let call = select(me, &open);
        match call.entry {
            TERMINATE => return,
            "put" => stock += call.argument,
            _ => {
                // Only here do we learn how many it wants.
                while stock < call.argument {
                    accept(me, "put", |n| {
                        stock += n;
                        stock
                    });
                }
                stock -= call.argument;
            }
        }
        reply(call, stock);
    }
}
// ANCHOR_END: flaw

fn main() {
    ring();
    master(|me| {
        start("shelf", shelf);
        println!("3 in stock, and big wants 5:");
        println!("flaw: an order of 2 gets {:?}", big_then_small(me));
    });
}
