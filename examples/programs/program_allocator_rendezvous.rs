//! A pool of three units that serves its largest request first, as a
//! protected object of the `rendezvous` module.

// ANCHOR: declarations
use lamport_rendezvous::rendezvous::*;
use std::time::Duration;

const UNITS: usize = 3;
const HASTY: Duration = Duration::from_millis(100);
const PATIENT: Duration = Duration::from_secs(600);

type Pool = Protected<Requests, State>;
type Outcome = Result<(), Error>;

entries! {
    struct Requests {
        request: Entry<usize>,
        wait: [Entry<usize>; UNITS],
    }
}

struct State {
    free: usize,
    calls: u32,
}
// ANCHOR_END: declarations

// ANCHOR: entries
fn new_pool() -> Pool {
    let state = State { free: UNITS, calls: 0 };
    Pool::new("pool", state, |state, me| {
        me.request.when(true, |n| {
            state.calls += 1;
            me.wait[n - 1].requeue_with_abort(n)
        });

        for n in 1..=UNITS {
            let larger = &me.wait[n..];
            let first = larger.iter().all(|e| e.count() == 0);
            let open = state.free >= n && first;
            me.wait[n - 1].when(open, |_| {
                state.free -= n;
                Ok(())
            });
        }
    })
}
// ANCHOR_END: entries

// ANCHOR: operations
fn release(pool: &Pool, n: usize) {
    pool.procedure(|state| state.free += n);
}

fn waiting(pool: &Pool, over: usize) -> usize {
    let counts = pool.wait[over..].iter().map(Entry::count);
    pool.function(|_| counts.sum())
}
// ANCHOR_END: operations

// ANCHOR: client
fn client(pool: &Pool, n: usize, limit: Duration) -> Outcome {
    match pool.request.call_timeout(n, limit)? {
        Timed::Served(()) => {
            println!("client for {n}: served");
            release(pool, n);
        }
        Timed::Withdrawn(_) => {
            println!("client for {n}: gave up");
        }
    }
    Ok(())
}
// ANCHOR_END: client

// ANCHOR: watching
fn await_call(pool: &Pool, number: u32) -> Outcome {
    while pool.function(|state| state.calls) < number {
        delay(Duration::from_millis(1))?;
    }
    Ok(())
}

fn report(pool: &Pool, event: &str) {
    let free = pool.function(|state| state.free);
    let waiting = waiting(pool, 0);
    println!("{event}: {free} free, {waiting} waiting");
}
// ANCHOR_END: watching

// ANCHOR: hasty
fn main() -> Outcome {
    let pool = &new_pool();

    pool.request.call(2)?;
    report(pool, "main took 2");
    master(|m| {
        m.spawn("medium", || client(pool, 2, HASTY));
        Ok(())
    })?;

    let ahead = master(|m| {
        m.spawn("large", || client(pool, 3, HASTY));
        await_call(pool, 3)?;
        pool.request.call(1)?; // Held up by large.
        Ok(waiting(pool, 1))
    })?;
    report(pool, &format!("main took 1, overtaking {ahead}"));
    // ANCHOR_END: hasty

    // ANCHOR: patient
    master(|m| {
        m.spawn("small", || client(pool, 1, PATIENT));
        m.spawn("large", || client(pool, 3, PATIENT));
        await_call(pool, 6)?;
        release(pool, 2);
        report(pool, "main gave back 2");
        release(pool, 1);
        Ok(())
    })?;
    report(pool, "the end");
    Ok(())
}
// ANCHOR_END: patient
