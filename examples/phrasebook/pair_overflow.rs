//! `+` panics on overflow in a debug build and wraps in a release
//! build. `checked_add` does the same thing in both.

use std::panic;

// ANCHOR: right
fn three_ticks() {
    let mut clock: i8 = 125;
    for _step in 1..=3 {
        let Some(next) = clock.checked_add(1) else {
            println!("no stamp after {clock}");
            break;
        };
        clock = next;
        println!("clock: {clock}");
    }
}
// ANCHOR_END: right

// ANCHOR: trap
fn naive_tick(clock: i8) -> i8 {
    clock + 1
}
// ANCHOR_END: trap

fn main() {
    // Keep the panic's report off standard error.
    panic::set_hook(Box::new(|_| {}));
    match panic::catch_unwind(|| naive_tick(127)) {
        Ok(next) => println!("naive: 127 + 1 is {next}"),
        Err(_) => println!("naive: 127 + 1 panicked"),
    }

    three_ticks();
}
