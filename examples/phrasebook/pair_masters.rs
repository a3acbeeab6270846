//! A scope waits for its threads, as a master does, but it passes a
//! panic on unless that thread was joined by hand.

use std::{panic, thread, time::Duration};

// ANCHOR: right
fn faulty() {
    panic!("out of order");
}

fn slow() {
    thread::sleep(Duration::from_millis(50));
    println!("slow worker: finished");
}

fn master() {
    thread::scope(|s| {
        s.spawn(slow);
        // Take the panic, and drop it as Ada would.
        let _ = s.spawn(faulty).join();
    }); // Waits here for the other.
    println!("master: goes on");
}
// ANCHOR_END: right

// ANCHOR: trap
fn left_to_the_scope() {
    let left = panic::catch_unwind(|| {
        thread::scope(|s| {
            s.spawn(faulty);
        });
    });
    if left.is_err() {
        println!("naive: the master panicked too");
    }
}
// ANCHOR_END: trap

fn main() {
    // Keep the panics' reports off standard error.
    panic::set_hook(Box::new(|_| {}));

    left_to_the_scope();
    master();
}
