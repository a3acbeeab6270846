//! A pool of three units that serves its largest request first, on a
//! mutex and a condition variable. The entry queues are written out.

// ANCHOR: declarations
use parking_lot::{Condvar, Mutex};
use std::collections::VecDeque;
use std::{thread, time::Duration};

const UNITS: usize = 3;
const HASTY: Duration = Duration::from_millis(100);
const PATIENT: Duration = Duration::from_secs(600);

#[derive(Default)]
struct Pool {
    state: Mutex<State>,
    served: Condvar,
}

#[derive(Default)]
struct State {
    /// The tickets of the calls for 1, 2 and 3 units.
    wait: [VecDeque<u32>; UNITS],
    free: usize,
    calls: u32,
}
// ANCHOR_END: declarations

// ANCHOR: entries
impl Pool {
    /// Returns false if the call was withdrawn.
    fn request(&self, n: usize, limit: Duration) -> bool {
        let mut state = self.state.lock();
        state.calls += 1;
        let ticket = state.calls;
        state.wait[n - 1].push_back(ticket);
        self.serve(&mut state);

        let queued = |s: &mut State| s.holds(n, ticket);
        self.served.wait_while_for(&mut state, queued, limit);
        if !queued(&mut state) {
            return true;
        }
        state.wait[n - 1].retain(|&t| t != ticket);
        self.serve(&mut state); // A count has fallen.
        false
    }

    /// Reads the barriers, as Ada does after each change.
    fn serve(&self, state: &mut State) {
        for n in (1..=UNITS).rev() {
            while state.free >= n
                && state.waiting(n) == 0
                && state.wait[n - 1].pop_front().is_some()
            {
                state.free -= n;
                self.served.notify_all();
            }
        }
    }
    // ANCHOR_END: entries

    // ANCHOR: operations
    fn release(&self, n: usize) {
        let mut state = self.state.lock();
        state.free += n;
        self.serve(&mut state);
    }
}

impl State {
    fn holds(&self, n: usize, ticket: u32) -> bool {
        self.wait[n - 1].contains(&ticket)
    }

    fn waiting(&self, over: usize) -> usize {
        self.wait[over..].iter().map(VecDeque::len).sum()
    }
}
// ANCHOR_END: operations

// ANCHOR: client
fn client(pool: &Pool, n: usize, limit: Duration) {
    if pool.request(n, limit) {
        println!("client for {n}: served");
        pool.release(n);
    } else {
        println!("client for {n}: gave up");
    }
}
// ANCHOR_END: client

// ANCHOR: watching
fn await_call(pool: &Pool, number: u32) {
    while pool.state.lock().calls < number {
        thread::sleep(Duration::from_millis(1));
    }
}

fn report(pool: &Pool, event: &str) {
    let state = pool.state.lock();
    let (free, waiting) = (state.free, state.waiting(0));
    println!("{event}: {free} free, {waiting} waiting");
}
// ANCHOR_END: watching

// ANCHOR: hasty
fn main() {
    let pool = &Pool::default();
    pool.release(UNITS);

    assert!(pool.request(2, Duration::MAX));
    report(pool, "main took 2");
    thread::scope(|s| {
        s.spawn(|| client(pool, 2, HASTY));
    });

    let ahead = thread::scope(|s| {
        s.spawn(|| client(pool, 3, HASTY));
        await_call(pool, 3);
        // Held up by the large client.
        assert!(pool.request(1, Duration::MAX));
        pool.state.lock().waiting(1)
    });
    report(pool, &format!("main took 1, overtaking {ahead}"));
    // ANCHOR_END: hasty

    // ANCHOR: patient
    thread::scope(|s| {
        s.spawn(|| client(pool, 1, PATIENT));
        s.spawn(|| client(pool, 3, PATIENT));
        await_call(pool, 6);
        pool.release(2);
        report(pool, "main gave back 2");
        pool.release(1);
    });
    report(pool, "the end");
}
// ANCHOR_END: patient
