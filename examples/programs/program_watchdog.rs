//! A periodic sensor jams, and a watchdog resets it. The master tells
//! the watchdog when nobody is left who could arm it.

// ANCHOR: declarations
use crossbeam_channel::{Receiver, Sender, TrySendError};
use crossbeam_channel::{at, bounded, select};
use std::thread;
use std::time::{Duration, Instant};

const PERIOD: Duration = Duration::from_millis(20);
const SILENCE: Duration = Duration::from_millis(50);

type Entry = Sender<()>;
type Calls = Receiver<()>;

/// The entries, as one side or the other sees them.
struct Watchdog<Side> {
    arm: Side,
    kick: Side,
    disarm: Side,
}
// ANCHOR_END: declarations

// ANCHOR: sensor
fn sensor(resets: Calls, dog: &Watchdog<Entry>) {
    let start = Instant::now();
    let mut next = start;
    dog.arm.send(()).unwrap();
    for cycle in 1..=5 {
        next += PERIOD;
        at(next).recv().unwrap();
        if cycle == 3 {
            resets.recv().unwrap(); // Jammed.
        }
        dog.kick.send(()).unwrap();
        let due = (next - start).as_millis();
        println!("sensor: due at {due} ms");
    }
    dog.disarm.send(()).unwrap();
    if Instant::now() >= next {
        println!("sensor: done, and not early");
    }
}
// ANCHOR_END: sensor

// ANCHOR: alarm
fn alarm(reset: &Entry) {
    match reset.try_send(()) {
        Ok(()) => println!("watchdog: reset the sensor"),
        Err(TrySendError::Full(())) => {} // It is only late.
        Err(_) => panic!("the sensor has ended"),
    }
}
// ANCHOR_END: alarm

// ANCHOR: watchdog
fn watchdog(me: Watchdog<Calls>, reset: Entry, end: Calls) {
    loop {
        select! {
            recv(me.arm) -> call => call.unwrap(),
            recv(end) -> _ => return,
        }

        loop {
            select! {
                recv(me.kick) -> call => call.unwrap(),
                recv(me.disarm) -> call => {
                    call.unwrap();
                    break;
                }
                default(SILENCE) => alarm(&reset),
            }
        }
    }
}
// ANCHOR_END: watchdog

// ANCHOR: master
fn main() {
    let (reset, resets) = bounded(0);
    let [a, k, d] = [bounded(0), bounded(0), bounded(0)];
    let dog = Watchdog { arm: a.0, kick: k.0, disarm: d.0 };
    let me = Watchdog { arm: a.1, kick: k.1, disarm: d.1 };

    let (busy, end) = bounded(0);
    let server = thread::spawn(|| watchdog(me, reset, end));
    thread::scope(|s| {
        s.spawn(|| sensor(resets, &dog));
    }); // Nobody is left who could call.
    drop(busy);
    server.join().unwrap();
}
// ANCHOR_END: master
