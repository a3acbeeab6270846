//! `or terminate` is an arm of its own. One entry's disconnection
//! says only that the clients of that entry have ended.

use crossbeam_channel::{Receiver, Sender};
use crossbeam_channel::{bounded, never, select_biased};
use std::{thread, time::Duration};

const ROOM: u32 = 4;
const ITEMS: u32 = 3;

type Calls = Receiver<()>;

fn when(open: bool, entry: &Calls) -> Calls {
    if open { entry.clone() } else { never() }
}

// ANCHOR: right
fn shelf(puts: Calls, takes: Calls, terminate: Calls) {
    let mut stock = 0;
    loop {
        select_biased! {
            recv(when(stock < ROOM, &puts)) -> call => {
                call.unwrap();
                stock += 1;
            }
            recv(when(stock > 0, &takes)) -> call => {
                call.unwrap();
                stock -= 1;
            }
            recv(terminate) -> _ => return,
        }
    }
}

fn supplier(put: &Sender<()>) {
    for _item in 1..=ITEMS {
        put.send(()).unwrap();
    }
}

fn customer(take: &Sender<()>) {
    for _item in 1..=ITEMS {
        thread::sleep(Duration::from_millis(5));
        take.send(()).unwrap();
    }
    println!("customer: took {ITEMS}");
}

fn master() {
    let (put, puts) = bounded(0);
    let (take, takes) = bounded(0);
    let (busy, terminate) = bounded(0);
    let server = thread::spawn(|| {
        shelf(puts, takes, terminate);
    });
    thread::scope(|s| {
        s.spawn(|| supplier(&put));
        s.spawn(|| customer(&take));
    }); // Nobody is left who could call.
    drop(busy);
    server.join().unwrap();
    println!("the shelf has ended");
}
// ANCHOR_END: right

// ANCHOR: trap
fn hasty_shelf(puts: Calls, takes: Calls) -> u32 {
    let mut stock = 0;
    loop {
        select_biased! {
            recv(when(stock < ROOM, &puts)) -> call => {
                let Ok(()) = call else { return stock };
                stock += 1;
            }
            recv(when(stock > 0, &takes)) -> call => {
                let Ok(()) = call else { return stock };
                stock -= 1;
            }
        }
    }
}

fn each_client_owns_its_entry() {
    let (put, puts) = bounded(0);
    let (take, takes) = bounded(0);
    let server = thread::spawn(|| hasty_shelf(puts, takes));
    thread::spawn(move || supplier(&put));
    // A slow customer.
    let stock = server.join().unwrap();
    if take.send(()).is_err() {
        println!("naive: Take failed with {stock} in stock");
    }
}
// ANCHOR_END: trap

fn main() {
    each_client_owns_its_entry();
    master();
}
