//! With two arms ready, `select!` draws lots and `select_biased!`
//! takes the first, as GNAT does.

use crossbeam_channel::{Receiver, unbounded};
use crossbeam_channel::{select, select_biased};
use std::thread;

// ANCHOR: right
type Calls = Receiver<char>;

fn by_text(a: &Calls, b: &Calls) -> char {
    select_biased! {
        recv(a) -> name => name.unwrap(),
        recv(b) -> name => name.unwrap(),
    }
}

/// Queues four calls of B, then four of A. A new
/// thread serves all eight.
fn serve(choose: fn(&Calls, &Calls) -> char) -> String {
    let (a, a_calls) = unbounded();
    let (b, b_calls) = unbounded();
    (0..4).for_each(|_| b.send('B').unwrap());
    (0..4).for_each(|_| a.send('A').unwrap());
    let server = thread::spawn(move || {
        let turn = |_| choose(&a_calls, &b_calls);
        (0..8).map(turn).collect()
    });
    server.join().unwrap()
}
// ANCHOR_END: right

// ANCHOR: trap
fn by_lot(a: &Calls, b: &Calls) -> char {
    select! {
        recv(a) -> name => name.unwrap(),
        recv(b) -> name => name.unwrap(),
    }
}
// ANCHOR_END: trap

fn main() {
    println!("naive: select! served {}", serve(by_lot));
    println!("naive: and once more  {}", serve(by_lot));
    println!("served: {}", serve(by_text));
}
