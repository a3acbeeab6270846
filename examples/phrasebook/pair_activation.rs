//! `spawn` does not wait for a thread to set itself up. A channel for
//! each thread tells its starter that it has, or that it never will.

use crossbeam_channel::{Sender, bounded};
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};
use std::{thread, time::Duration};

// ANCHOR: right
type Outcome<T> = Result<T, &'static str>;

fn open(port: u16) -> Outcome<u16> {
    if port == 0 {
        return Err("no such port");
    }
    thread::sleep(Duration::from_millis(50));
    println!("port {port}: open");
    Ok(port)
}

static SERVED: AtomicU16 = AtomicU16::new(0);

fn server(port: u16, up: Sender<()>) -> Outcome<()> {
    let socket = open(port)?; // A failure drops `up`.
    up.send(()).unwrap(); // begin
    SERVED.store(socket, Relaxed);
    Ok(())
}

fn activate() {
    thread::scope(|s| {
        let started = [0, 80].map(|port| {
            let (up, is_up) = bounded(1);
            s.spawn(move || server(port, up));
            is_up
        });
        // Hear from all of them, then judge.
        let news = started.map(|is_up| is_up.recv());
        if news.iter().all(Result::is_ok) {
            println!("main: both are up");
        } else {
            println!("main: a server failed to start");
        }
    });
    println!("served on port {}", SERVED.load(Relaxed));
}
// ANCHOR_END: right

// ANCHOR: trap
fn spawn_and_go_on() {
    thread::scope(|s| {
        s.spawn(|| open(0));
        println!("naive: main: the server on port 0 is up");
    });
}
// ANCHOR_END: trap

fn main() {
    spawn_and_go_on();
    activate();
}
