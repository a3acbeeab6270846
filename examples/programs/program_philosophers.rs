//! Five philosophers deadlock over five forks, and then dine
//! by taking the forks in one agreed order. On plain channels.

// ANCHOR: forks
use crossbeam_channel::{Receiver, SendTimeoutError, Sender};
use crossbeam_channel::{bounded, select_biased};
use std::thread::{self, JoinHandle};
use std::{array, sync::Barrier, time::Duration};

const SEATS: usize = 5;

struct Fork {
    pick_up: Sender<()>,
    put_down: Sender<()>,
    task: JoinHandle<()>,
}

fn start_fork(terminate: Receiver<()>) -> Fork {
    let (pick_up, pick_ups) = bounded(0);
    let (put_down, put_downs) = bounded(0);
    let task = thread::spawn(move || {
        loop {
            select_biased! {
                recv(pick_ups) -> call => call.unwrap(),
                recv(terminate) -> _ => return,
            }
            put_downs.recv().unwrap();
        }
    });
    Fork { pick_up, put_down, task }
}
// ANCHOR_END: forks

// ANCHOR: seats
type Forks = [Fork; SEATS];

/// Is given the forks and a seat, and counts its meals.
type Philosopher = fn(&Forks, usize, &mut u32);

fn dine(title: &str, forks: &Forks, body: Philosopher) {
    let mut meals = [0; SEATS];
    thread::scope(|s| {
        for (me, eaten) in meals.iter_mut().enumerate() {
            s.spawn(move || body(forks, me, eaten));
        }
    });
    let meals = meals.map(|eaten| eaten.to_string());
    println!("{title}, meals: {}", meals.join(" "));
}
// ANCHOR_END: seats

// ANCHOR: deadlock
static EVERYBODY: Barrier = Barrier::new(SEATS);

fn naive(forks: &Forks, me: usize, eaten: &mut u32) {
    let (left, right) = (&forks[me], &forks[(me + 1) % SEATS]);
    left.pick_up.send(()).unwrap();
    EVERYBODY.wait();
    let limit = Duration::from_millis(50);
    match right.pick_up.send_timeout((), limit) {
        Ok(()) => {
            *eaten += 1;
            right.put_down.send(()).unwrap();
        }
        Err(SendTimeoutError::Timeout(())) => {} // Give up.
        Err(_) => panic!("the fork has ended"),
    }
    EVERYBODY.wait();
    left.put_down.send(()).unwrap();
}
// ANCHOR_END: deadlock

// ANCHOR: cure
fn orderly(forks: &Forks, me: usize, eaten: &mut u32) {
    let next = (me + 1) % SEATS;
    let first = &forks[me.min(next)];
    let second = &forks[me.max(next)];
    for _meal in 1..=20 {
        first.pick_up.send(()).unwrap();
        // Time for a neighbour to reach.
        thread::sleep(Duration::from_micros(500));
        second.pick_up.send(()).unwrap();
        *eaten += 1;
        second.put_down.send(()).unwrap();
        first.put_down.send(()).unwrap();
    }
}
// ANCHOR_END: cure

// ANCHOR: dinners
fn main() {
    let (busy, terminate) = bounded(0);
    let forks = array::from_fn(|_| start_fork(terminate.clone()));
    dine("left fork first", &forks, naive);
    dine("lower fork first", &forks, orderly);
    drop(busy); // Nobody is left who could call.
    for fork in forks {
        fork.task.join().unwrap();
    }
}
// ANCHOR_END: dinners
