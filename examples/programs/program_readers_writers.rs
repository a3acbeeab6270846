//! Readers share a value, a writer has it alone, and a count of
//! the queue keeps new readers out while a writer waits. On a
//! mutex and a condition variable.

// ANCHOR: state
use parking_lot::{Condvar, Mutex};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{thread, time::Duration};

static VALUE: AtomicU32 = AtomicU32::new(0);

#[derive(Default)]
struct Lock {
    state: Mutex<State>,
    served: Condvar,
}

#[derive(Default)]
struct State {
    start_read: Queue,
    start_write: Queue,
    readers: u32,
    writing: bool,
}

/// An entry's queue, as booking numbers.
#[derive(Default)]
struct Queue {
    booked: u32,
    served: u32,
}

impl Queue {
    fn count(&self) -> u32 {
        self.booked - self.served
    }
}
// ANCHOR_END: state

// ANCHOR: entries
/// Runs the body of each queued call whose barrier is open.
fn serve(s: &mut State) {
    if !s.writing && s.start_write.count() == 0 {
        s.readers += s.start_read.count();
        s.start_read.served = s.start_read.booked;
    }
    let open = !s.writing && s.readers == 0;
    if open && s.start_write.count() > 0 {
        s.writing = true;
        s.start_write.served += 1;
    }
}
// ANCHOR_END: entries

// ANCHOR: run_time
impl Lock {
    fn call(&self, entry: fn(&mut State) -> &mut Queue) {
        let mut state = self.state.lock();
        entry(&mut state).booked += 1;
        let mine = entry(&mut state).booked;
        serve(&mut state);
        // The new count may have opened a barrier.
        self.served.notify_all();
        let queued = |s: &mut State| entry(s).served < mine;
        self.served.wait_while(&mut state, queued);
    }

    fn procedure(&self, change: fn(&mut State)) {
        let mut state = self.state.lock();
        change(&mut state);
        serve(&mut state);
        self.served.notify_all();
    }
}
// ANCHOR_END: run_time

// ANCHOR: procedures
fn end_read(lock: &Lock) {
    lock.procedure(|s| s.readers -= 1);
}

fn end_write(lock: &Lock) {
    lock.procedure(|s| s.writing = false);
}

fn waiting(lock: &Lock) -> u32 {
    let s = lock.state.lock();
    s.start_read.count() + s.start_write.count()
}
// ANCHOR_END: procedures

// ANCHOR: clients
const WORK: Duration = Duration::from_micros(100);

fn reader(lock: &Lock, rounds: u32) {
    for _round in 1..=rounds {
        lock.call(|s| &mut s.start_read);
        let seen = VALUE.load(Relaxed);
        thread::sleep(WORK);
        if VALUE.load(Relaxed) != seen {
            println!("a writer got in");
        } else if rounds == 1 {
            println!("a reader sees {seen}");
        }
        end_read(lock);
        thread::sleep(WORK);
    }
}

fn writer(lock: &Lock, rounds: u32) {
    for _round in 1..=rounds {
        lock.call(|s| &mut s.start_write);
        let seen = VALUE.load(Relaxed);
        thread::sleep(WORK);
        VALUE.store(seen + 1, Relaxed);
        end_write(lock);
        thread::sleep(4 * WORK);
    }
}
// ANCHOR_END: clients

// ANCHOR: scene
fn await_callers(lock: &Lock, callers: u32) {
    while waiting(lock) < callers {
        thread::sleep(Duration::from_millis(1));
    }
    println!("waiting: {callers}");
}

fn one_by_one(lock: &Lock) {
    lock.call(|s| &mut s.start_read);
    thread::scope(|s| {
        s.spawn(|| reader(lock, 1)); // Early.
    });
    thread::scope(|s| {
        s.spawn(|| writer(lock, 1));
        await_callers(lock, 1);
        s.spawn(|| reader(lock, 1)); // Late.
        await_callers(lock, 2);
        end_read(lock);
    });
}
// ANCHOR_END: scene

// ANCHOR: crowd
fn main() {
    let lock = Lock::default();
    one_by_one(&lock);
    thread::scope(|s| {
        s.spawn(|| reader(&lock, 2));
        for _writer in 1..=2 {
            s.spawn(|| writer(&lock, 1));
        }
    });
    println!("after the crowd: {}", VALUE.load(Relaxed));
}
// ANCHOR_END: crowd
