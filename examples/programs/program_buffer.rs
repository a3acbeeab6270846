//! A bounded buffer, with two producers and two consumers that
//! all end at different times. On plain channels.

// ANCHOR: entries
use crossbeam_channel::{Receiver, Sender};
use crossbeam_channel::{bounded, never, select_biased};
use std::{collections::VecDeque, thread, time::Duration};

const ROOM: usize = 4;

/// A call of Take: the channel for its `out` parameter.
type Reply = Sender<u32>;

fn when<T>(open: bool, entry: &Receiver<T>) -> Receiver<T> {
    if open { entry.clone() } else { never() }
}
// ANCHOR_END: entries

// ANCHOR: buffer
fn bounded_buffer(
    puts: Receiver<u32>,
    takes: Receiver<Reply>,
    terminate: Receiver<()>,
) {
    let mut items = VecDeque::new();
    loop {
        let held = items.len();
        select_biased! {
            recv(when(held < ROOM, &puts)) -> call => {
                items.push_back(call.unwrap());
            }
            recv(when(held > 0, &takes)) -> call => {
                let item = items.pop_front().unwrap();
                call.unwrap().send(item).unwrap();
            }
            recv(terminate) -> _ => return,
        }
    }
}
// ANCHOR_END: buffer

// ANCHOR: clients
fn producer(put: &Sender<u32>, first: u32, last: u32) {
    for item in first..=last {
        put.send(item).unwrap();
    }
}

fn consumer(take: &Sender<Reply>, wanted: u32, sum: &mut u32) {
    for _turn in 1..=wanted {
        // Slow, so the buffer fills.
        thread::sleep(Duration::from_micros(200));
        let (reply, answer) = bounded(1);
        take.send(reply).unwrap();
        *sum += answer.recv().unwrap();
    }
}
// ANCHOR_END: clients

// ANCHOR: masters
fn main() {
    let (put, puts) = bounded(0);
    let (take, takes) = bounded(0);
    let (busy, terminate) = bounded(0);
    let buffer = thread::spawn(|| {
        bounded_buffer(puts, takes, terminate);
    });
    let (mut modest, mut greedy) = (0, 0);
    thread::scope(|s| {
        s.spawn(|| consumer(&take, 30, &mut modest));
        s.spawn(|| consumer(&take, 70, &mut greedy));
        thread::scope(|s| {
            s.spawn(|| producer(&put, 1, 20));
            s.spawn(|| producer(&put, 21, 100));
        });
        println!("the producers have ended");
    });
    println!("the consumers have ended");
    println!("sum: {}", modest + greedy);
    drop(busy); // Nobody is left who could call.
    buffer.join().unwrap();
    println!("the buffer has ended");
}
// ANCHOR_END: masters
