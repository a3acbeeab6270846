//! Five philosophers deadlock over five forks, and then dine
//! by taking the forks in one agreed order. On the `rendezvous`
//! module.

// ANCHOR: forks
use lamport_rendezvous::rendezvous::*;
use std::{array, process, sync::Barrier, thread, time::Duration};

const SEATS: usize = 5;

entries! {
    struct Fork { pick_up: Entry, put_down: Entry }
}

fn start_fork(m: Master, seat: usize) -> Task<Fork> {
    let fork = Task::<Fork>::new(format!("fork {seat}"));
    m.start(&fork, |me| {
        loop {
            select! {
                accept(me.pick_up)
                or terminate
            }?;
            me.put_down.accept()?;
        }
    });
    fork
}
// ANCHOR_END: forks

// ANCHOR: seats
type Forks = [Task<Fork>; SEATS];
type Outcome = Result<(), Error>;

/// Is given the forks and a seat, and counts its meals.
type Philosopher = fn(&Forks, usize, &mut u32) -> Outcome;

fn dine(title: &str, forks: &Forks, body: Philosopher) -> Outcome {
    let mut meals = [0; SEATS];
    master(|m| {
        for (me, eaten) in meals.iter_mut().enumerate() {
            let name = format!("philosopher {me}");
            m.spawn(name, move || body(forks, me, eaten));
        }
        Ok(())
    })?;
    let meals = meals.map(|eaten| eaten.to_string());
    println!("{title}, meals: {}", meals.join(" "));
    Ok(())
}
// ANCHOR_END: seats

// ANCHOR: deadlock
static EVERYBODY: Barrier = Barrier::new(SEATS);

fn naive(forks: &Forks, me: usize, eaten: &mut u32) -> Outcome {
    let (left, right) = (&forks[me], &forks[(me + 1) % SEATS]);
    left.pick_up.call(())?;
    EVERYBODY.wait();
    let limit = Duration::from_millis(50);
    match right.pick_up.call_timeout((), limit)? {
        Timed::Served(()) => {
            *eaten += 1;
            right.put_down.call(())?;
        }
        Timed::Withdrawn(()) => {} // Give up.
    }
    EVERYBODY.wait();
    left.put_down.call(())
}
// ANCHOR_END: deadlock

// ANCHOR: cure
fn orderly(forks: &Forks, me: usize, eaten: &mut u32) -> Outcome {
    let next = (me + 1) % SEATS;
    let first = &forks[me.min(next)];
    let second = &forks[me.max(next)];
    for _meal in 1..=20 {
        first.pick_up.call(())?;
        // Time for a neighbour to reach.
        thread::sleep(Duration::from_micros(500));
        second.pick_up.call(())?;
        *eaten += 1;
        second.put_down.call(())?;
        first.put_down.call(())?;
    }
    Ok(())
}
// ANCHOR_END: cure

// ANCHOR: dinners
fn main() {
    let outcome = master(|m| {
        let forks = array::from_fn(|seat| start_fork(m, seat));
        dine("left fork first", &forks, naive)?;
        dine("lower fork first", &forks, orderly)
    });
    if let Err(error) = outcome {
        eprintln!("{error}");
        process::exit(1);
    }
}
// ANCHOR_END: dinners
