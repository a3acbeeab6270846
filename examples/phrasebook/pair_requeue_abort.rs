//! Keeping a reply sender parks a call. A thread stops only if it
//! listens for the order, and its parked call does not go with it.

use crossbeam_channel::{Receiver, Sender};
use crossbeam_channel::{bounded, never, select};
use std::{thread, time::Duration};

type Entry = Sender<Sender<()>>;

// ANCHOR: right
fn client(id: u32, ask: &Entry, stop: &Receiver<()>) {
    let (reply, answer) = bounded(0);
    ask.send(reply).unwrap();
    select! {
        recv(answer) -> served => {
            served.expect("the desk has ended");
            println!("client {id}: served");
        }
        recv(stop) -> order => {
            order.expect("the desk has ended");
            println!("client {id}: stopped");
        }
    }
}

fn desk() {
    let (ask, calls) = bounded(0);
    let (stop, stops) = bounded(1);
    thread::scope(|s| {
        // Owned here, so that a panic drops them.
        let (calls, stop) = (calls, stop);
        let first = s.spawn(|| client(1, &ask, &stops));
        let second = s.spawn(|| client(2, &ask, &never()));
        let parked: Vec<_> = calls.iter().take(2).collect();
        println!("parked: {}", parked.len());

        stop.send(()).unwrap();
        first.join().unwrap();
        println!("parked: {}", parked.len());

        // Only a failed reply shows who has left.
        let replies = parked.iter().map(|r| r.send(()));
        let gone = replies.filter(Result::is_err).count();
        second.join().unwrap();
        println!("replies to nobody: {gone}");
    });
}
// ANCHOR_END: right

// ANCHOR: trap
fn deaf_client() {
    let (_reply, answer) = bounded::<()>(0);
    let (stop, _stops) = bounded(1);
    let client = thread::spawn(move || answer.recv());
    stop.send(()).unwrap();
    thread::sleep(Duration::from_millis(50));
    if !client.is_finished() {
        println!("naive: recv() ignores the stop channel");
    }
}
// ANCHOR_END: trap

fn main() {
    deaf_client();
    desk();
}
