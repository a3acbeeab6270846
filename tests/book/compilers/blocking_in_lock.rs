//! A call that may block, made with a lock held.

use std::sync::{Mutex, mpsc::sync_channel};
use std::thread;

fn main() {
    let (log, lines) = sync_channel(0);
    thread::spawn(move || lines.recv());

    let counter = Mutex::new(0);
    let mut count = counter.lock().unwrap();
    *count += 1;
    log.send(()).unwrap();
}
