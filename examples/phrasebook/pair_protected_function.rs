//! A protected function is a `&self` method, called through `read()`.
//! One that locks for itself can deadlock when another calls it.

use parking_lot::RwLock;
use std::{thread, time::Duration};

// ANCHOR: right
struct Bank {
    current: u32,
    savings: u32,
}

const OPENING: Bank = Bank { current: 1000, savings: 0 };

impl Bank {
    fn save(&mut self) {
        self.current -= 1;
        self.savings += 1;
    }

    fn saved(&self) -> u32 {
        self.savings
    }

    fn total(&self) -> u32 {
        self.current + self.saved()
    }
}

fn audit() {
    let bank = RwLock::new(OPENING);
    thread::scope(|s| {
        s.spawn(|| {
            for _coin in 1..=1000 {
                bank.write().save();
            }
        });
        let mut wrong = 0;
        for _audit in 1..=1000 {
            if bank.read().total() != 1000 {
                wrong += 1;
            }
        }
        println!("wrong totals: {wrong}");
    });
    println!("saved: {}", bank.read().saved());
}
// ANCHOR_END: right

// ANCHOR: trap
static BANK: RwLock<Bank> = RwLock::new(OPENING);

fn saved() -> u32 {
    BANK.read().savings
}

fn total() -> u32 {
    let bank = BANK.read();
    a_writer_arrives();
    bank.current + saved()
}
// ANCHOR_END: trap

/// Returns once the writer waits for the lock.
fn a_writer_arrives() {
    thread::spawn(|| BANK.write().save());
    while !BANK.is_locked_exclusive() {
        thread::yield_now();
    }
}

fn lock_twice() {
    let reader = thread::spawn(total);
    thread::sleep(Duration::from_millis(100));
    if !reader.is_finished() {
        println!("naive: total() still blocked after 100 ms");
    }
}

fn main() {
    lock_twice();
    audit();
}
