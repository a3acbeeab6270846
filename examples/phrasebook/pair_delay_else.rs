//! `default(d)` is `or delay` and `default` is `else`. If the caller
//! does not wait either, the two never meet.

use crossbeam_channel::{TrySendError, bounded, select};
use std::thread;
use std::time::{Duration, Instant};

fn main() {
    let (start, starts) = bounded(0);
    let (ping, pings) = bounded(0);
    let (quit, quits) = bounded(0);

    thread::spawn(move || {
        select! {
            recv(pings) -> call => call.unwrap(),
            default(Duration::from_millis(20)) => {
                println!("server: no call in 20 ms");
            }
        }
        starts.recv().unwrap();
        loop {
            select! {
                recv(pings) -> call => call.unwrap(),
                recv(quits) -> _ => break,
                default => {}
            }
        }
    });

    let (mut polls, mut met) = (0, 0);
    start.send(()).unwrap();
    let stop = Instant::now() + Duration::from_millis(50);
    while Instant::now() < stop {
        polls += 1;
        match ping.try_send(()) {
            Ok(()) => met += 1,
            Err(TrySendError::Full(())) => {}
            Err(_) => panic!("the server has ended"),
        }
    }
    println!("measured: {polls} polls");
    println!("both poll: {met} meetings");
    quit.send(()).unwrap();
    println!("the caller waits: they meet");
}
