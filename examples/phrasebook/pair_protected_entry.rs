//! A condition variable only wakes a waiter, and a newcomer may get
//! the lock first. A waiter that books its item cannot be overtaken.

use parking_lot::{Condvar, Mutex, MutexGuard};
use std::{thread, time::Duration};

// ANCHOR: right
#[derive(Default)]
struct Shelf {
    put: u32,
    taken: u32,
    calls: u32,
}

type Locked<'a> = MutexGuard<'a, Shelf>;

fn book_then_wait(shelf: &mut Locked, stocked: &Condvar) {
    shelf.taken += 1;
    let mine = shelf.taken;
    stocked.wait_while(shelf, |s| s.put < mine);
}

fn overtaken(take: fn(&mut Locked, &Condvar)) -> u32 {
    let shelf = Mutex::new(Shelf::default());
    let stocked = Condvar::new();
    let put = || {
        shelf.lock().put += 1;
        stocked.notify_all();
    };
    let try_take = || {
        let mut shelf = shelf.lock();
        let in_stock = shelf.put > shelf.taken;
        shelf.taken += u32::from(in_stock);
        in_stock
    };
    let mut lost = 0;
    thread::scope(|s| {
        s.spawn(|| {
            for _round in 1..=200 {
                let mut shelf = shelf.lock();
                shelf.calls += 1;
                take(&mut shelf, &stocked);
            }
        });
        for round in 1..=200 {
            while shelf.lock().calls < round {
                thread::sleep(Duration::from_micros(50));
            }
            put();
            // Try to jump the queue.
            if try_take() {
                lost += 1;
                put();
            }
        }
    });
    lost
}
// ANCHOR_END: right

// ANCHOR: trap
fn wait_then_take(shelf: &mut Locked, stocked: &Condvar) {
    stocked.wait_while(shelf, |s| s.put <= s.taken);
    shelf.taken += 1;
}
// ANCHOR_END: trap

fn main() {
    let n = overtaken(wait_then_take);
    println!("measured: naive: overtaken {n} times in 200");
    let n = overtaken(book_then_wait);
    println!("overtaken {n} times in 200");
}
