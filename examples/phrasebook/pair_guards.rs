//! A closed guard is `never()`. Neither a test inside the arm nor
//! a disconnected channel will do.

use crossbeam_channel::{Receiver, bounded};
use crossbeam_channel::{never, select_biased};
use std::{thread, time::Duration};

// ANCHOR: right
fn when<T>(open: bool, entry: &Receiver<T>) -> Receiver<T> {
    if open { entry.clone() } else { never() }
}

fn in_stock(stock: u32) -> bool {
    println!("guard: stock is {stock}");
    stock > 0
}

fn shelf(takes: Receiver<()>, puts: Receiver<()>) {
    let mut stock = 0;
    for _turn in 1..=2 {
        select_biased! {
            recv(when(in_stock(stock), &takes)) -> call => {
                call.unwrap();
                stock -= 1;
                println!("accepted Take");
            }
            recv(puts) -> call => {
                call.unwrap();
                stock += 1;
                println!("accepted Put");
            }
        }
    }
}

fn take_then_put() {
    let (take, takes) = bounded(0);
    let (put, puts) = bounded(0);
    thread::scope(|s| {
        s.spawn(|| shelf(takes, puts));
        s.spawn(|| {
            // Arrive after Take.
            thread::sleep(Duration::from_millis(50));
            put.send(()).unwrap();
        });
        take.send(()).unwrap();
    });
}
// ANCHOR_END: right

// ANCHOR: trap
fn test_inside_the_arm(stock: u32) {
    let (take, takes) = bounded(0);
    let caller = thread::spawn(move || take.send(()));
    select_biased! {
        recv(takes) -> _ => if stock == 0 {
            // Too late to refuse.
            let sent = caller.join().unwrap();
            println!("naive: no stock, yet Take: {sent:?}");
        }
    }
}

fn disconnect_to_close() {
    let (take, takes) = bounded::<()>(0);
    drop(take);
    let (put, puts) = bounded(1);
    put.send(()).unwrap();
    let serves_put = |_: &u32| {
        select_biased! {
            recv(takes) -> _ => false,
            recv(puts) -> _ => true,
        }
    };
    let n = (0..1000).filter(serves_put).count();
    println!("naive: Put won {n} of 1000 selects");
}
// ANCHOR_END: trap

fn main() {
    test_inside_the_arm(0);
    disconnect_to_close();
    take_then_put();
}
