//! A select whose arms are all `never()` blocks for ever, so the
//! program has to test for that itself.

use crossbeam_channel::{bounded, never, select};
use std::{thread, time::Duration};

// ANCHOR: right
#[derive(Debug)]
struct AllClosed;

fn checked(stock: u32, room: u32) -> Result<(), AllClosed> {
    if stock == 0 && room == 0 {
        return Err(AllClosed);
    }
    wait_for_a_call(stock, room);
    Ok(())
}

fn wait_for_a_call(stock: u32, room: u32) {
    let (_take, takes) = bounded::<()>(0);
    let (_put, puts) = bounded::<()>(0);
    let takes = if stock > 0 { takes } else { never() };
    let puts = if room > 0 { puts } else { never() };
    select! {
        recv(takes) -> _ => {}
        recv(puts) -> _ => {}
    }
}
// ANCHOR_END: right

// ANCHOR: trap
fn unchecked() {
    let shelf = thread::spawn(|| wait_for_a_call(0, 0));
    thread::sleep(Duration::from_millis(100));
    if !shelf.is_finished() {
        println!("naive: still blocked after 100 ms");
    }
}
// ANCHOR_END: trap

fn main() {
    unchecked();
    println!("select: {:?}", checked(0, 0));
}
