//! A call requeued `with abort` keeps its time limit. The caller times
//! the wait while it is parked, and the desk serves only who is there.

use crossbeam_channel::{Receiver, Sender, bounded, select};
use crossbeam_channel::{RecvTimeoutError, SendTimeoutError};
use std::collections::VecDeque;
use std::thread;
use std::time::{Duration, Instant};

const LIMIT: Duration = Duration::from_millis(50);

type Calls = Receiver<()>;

// ANCHOR: right
enum Reply {
    Served,
    Parked(Receiver<()>),
}

type Ask = Sender<Reply>;

fn desk(asks: Receiver<Ask>, puts: Calls, closes: Calls) -> u32 {
    let (mut stock, mut later) = (0, VecDeque::new());
    loop {
        select! {
            recv(asks) -> call => {
                let reply = if stock == 0 {
                    let (serve, turn) = bounded(0);
                    later.push_back(serve);
                    Reply::Parked(turn)
                } else {
                    stock -= 1;
                    Reply::Served
                };
                call.unwrap().send(reply).unwrap();
            }
            recv(puts) -> call => {
                call.unwrap();
                stock += 1;
            }
            recv(closes) -> _ => return stock,
        }
        while stock > 0
            && let Some(serve) = later.pop_front()
        {
            // This fails if the caller has given up.
            if serve.send(()).is_ok() {
                stock -= 1;
            }
        }
    }
}

fn timed_call(ask: &Sender<Ask>) -> &'static str {
    let deadline = Instant::now() + LIMIT;
    let (reply, answer) = bounded(1);
    match ask.send_deadline(reply, deadline) {
        Ok(()) => {}
        Err(SendTimeoutError::Timeout(_)) => return "gave up",
        Err(_) => panic!("the desk has ended"),
    }
    // The body has no limit. The parked call has.
    let Reply::Parked(turn) = answer.recv().unwrap() else {
        return "served";
    };
    match turn.recv_deadline(deadline) {
        Ok(()) => "served",
        Err(RecvTimeoutError::Timeout) => "gave up",
        Err(_) => panic!("the desk has ended"),
    }
}
// ANCHOR_END: right

// ANCHOR: trap
fn untimed_while_parked(ask: &Sender<Ask>, put: &Sender<()>) {
    let (reply, answer) = bounded(1);
    ask.send(reply).unwrap(); // Accepted at once.
    if let Reply::Parked(turn) = answer.recv().unwrap() {
        // The item comes long after the limit.
        thread::sleep(3 * LIMIT);
        put.send(()).unwrap();
        turn.recv().unwrap();
        println!("naive: client: served after its limit");
    }
}
// ANCHOR_END: trap

/// Runs `client` against a new desk, and returns the stock that is left.
fn with_a_desk(client: fn(&Sender<Ask>, &Sender<()>)) -> u32 {
    let (ask, asks) = bounded(0);
    let (put, puts) = bounded(0);
    let (close, closes) = bounded(0);
    let server = thread::spawn(|| desk(asks, puts, closes));
    client(&ask, &put);
    close.send(()).unwrap();
    server.join().unwrap()
}

fn main() {
    println!("naive: left: {}", with_a_desk(untimed_while_parked));
    let left = with_a_desk(|ask, put| {
        println!("client: {}", timed_call(ask));
        put.send(()).unwrap();
    });
    println!("left: {left}");
}
