//! Version 1: a call and its reply, through one slot.

use std::thread;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

// ANCHOR: entry
#[derive(Clone, Copy, Debug, PartialEq)]
enum Slot {
    Empty,
    Called(u32),
    Answered(u32),
}
use Slot::*;

struct Entry {
    slot: Mutex<Slot>,
    changed: Condvar,
}

impl Entry {
    fn call(&self, argument: u32) -> u32 {
        let mut slot = self.slot.lock();
        self.changed.wait_while(&mut slot, |slot| *slot != Empty);
        *slot = Called(argument);
        self.changed.notify_all();
        loop {
            if let Answered(result) = *slot {
                *slot = Empty;
                self.changed.notify_all();
                return result;
            }
            self.changed.wait(&mut slot);
        }
    }

    fn accept(&self, body: impl FnOnce(u32) -> u32) {
        let mut slot = self.slot.lock();
        loop {
            if let Called(argument) = *slot {
                *slot = Answered(body(argument));
                self.changed.notify_all();
                return;
            }
            self.changed.wait(&mut slot);
        }
    }
}
// ANCHOR_END: entry

// ANCHOR: flaw
impl Entry {
    fn count(&self) -> usize {
        usize::from(*self.slot.lock() != Empty)
    }
}

fn three_callers(square: &Entry) {
    thread::scope(|s| {
        for n in 1..=3 {
            s.spawn(move || assert_eq!(square.call(n), n * n));
        }
        // Nothing can tell us when all three have arrived.
        while square.count() == 0 {
            thread::yield_now();
        }
        thread::sleep(Duration::from_millis(50));
        println!("flaw: 3 callers, and the count is {}", square.count());
        (1..=3).for_each(|_| square.accept(|n| n * n));
    });
}
// ANCHOR_END: flaw

fn main() {
    let square = Entry { slot: Mutex::new(Empty), changed: Condvar::new() };
    // ANCHOR: works
    thread::scope(|s| {
        s.spawn(|| square.accept(|n| n * n));
        println!("square of 3: {}", square.call(3));
    });
    // ANCHOR_END: works
    three_callers(&square);
}
