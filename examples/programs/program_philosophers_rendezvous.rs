//! Five philosophers deadlock over five forks, and then dine
//! by taking the forks in one agreed order. On the `rendezvous`
//! module.

// ANCHOR: forks
use lamport_rendezvous::rendezvous::*;
use std::{array, time::Duration};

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
struct Room {
    forks: [Task<Fork>; SEATS],
    everybody: Barrier,
}

type Outcome = Result<(), Error>;

/// Is given the room and a seat, and counts its meals.
type Philosopher = fn(&Room, usize, &mut u32) -> Outcome;

fn dine(title: &str, room: &Room, body: Philosopher) -> Outcome {
    let mut meals = [0; SEATS];
    master(|m| {
        for (me, eaten) in meals.iter_mut().enumerate() {
            let name = format!("philosopher {me}");
            m.spawn(name, move || body(room, me, eaten));
        }
        Ok(())
    })?;
    let meals = meals.map(|eaten| eaten.to_string());
    println!("{title}, meals: {}", meals.join(" "));
    Ok(())
}
// ANCHOR_END: seats

// ANCHOR: deadlock
type Barrier = Protected<Entry, bool>;

fn new_barrier() -> Barrier {
    Barrier::new("everybody", false, |open, wait| {
        wait.when(wait.count() == SEATS || *open, |()| {
            *open = wait.count() > 0;
            Ok(())
        });
    })
}

fn naive(room: &Room, me: usize, eaten: &mut u32) -> Outcome {
    let Room { forks, everybody } = room;
    let (left, right) = (&forks[me], &forks[(me + 1) % SEATS]);
    left.pick_up.call(())?;
    everybody.call(())?;
    let limit = Duration::from_millis(50);
    match right.pick_up.call_timeout((), limit)? {
        Timed::Served(()) => {
            *eaten += 1;
            right.put_down.call(())?;
        }
        Timed::Withdrawn(()) => {} // Give up.
    }
    everybody.call(())?;
    left.put_down.call(())
}
// ANCHOR_END: deadlock

// ANCHOR: cure
fn orderly(room: &Room, me: usize, eaten: &mut u32) -> Outcome {
    let next = (me + 1) % SEATS;
    let first = &room.forks[me.min(next)];
    let second = &room.forks[me.max(next)];
    for _meal in 1..=20 {
        first.pick_up.call(())?;
        // Time for a neighbour to reach.
        delay(Duration::from_micros(500))?;
        second.pick_up.call(())?;
        *eaten += 1;
        second.put_down.call(())?;
        first.put_down.call(())?;
    }
    Ok(())
}
// ANCHOR_END: cure

// ANCHOR: dinners
fn main() -> Outcome {
    master(|m| {
        let forks = array::from_fn(|seat| start_fork(m, seat));
        let room = Room { forks, everybody: new_barrier() };
        dine("left fork first", &room, naive)?;
        dine("lower fork first", &room, orderly)
    })
}
// ANCHOR_END: dinners
