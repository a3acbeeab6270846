//! Work on a thread is abandoned only where it listens for the
//! trigger. To stop waiting for it is not to stop it.

use crossbeam_channel::{Receiver, bounded, select};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{thread, time::Duration};

const STEP: Duration = Duration::from_millis(1);
const WHILE: Duration = Duration::from_millis(50);

// ANCHOR: right
struct Aborted;
type Trigger = Receiver<()>;
type Outcome = Result<(), Aborted>;

fn delay(time: Duration, trigger: &Trigger) -> Outcome {
    select! {
        recv(trigger) -> rung => {
            rung.expect("the alarm has ended");
            Err(Aborted)
        }
        default(time) => Ok(()),
    }
}

fn work(steps: &mut u64, trigger: &Trigger) -> Outcome {
    loop {
        delay(STEP, trigger)?;
        *steps += 1;
    }
}

fn work_until_the_alarm() {
    let (ring, trigger) = bounded(1);
    thread::spawn(move || {
        thread::sleep(WHILE);
        ring.send(()).unwrap();
    });

    let mut steps = 0;
    if let Err(Aborted) = work(&mut steps, &trigger) {
        println!("alarm: the work is abandoned");
    }

    let before = steps;
    thread::sleep(WHILE);
    println!("steps since: {}", steps - before);
}
// ANCHOR_END: right

// ANCHOR: trap
fn stop_waiting() {
    static STEPS: AtomicU64 = AtomicU64::new(0);
    thread::spawn(|| {
        loop {
            thread::sleep(STEP);
            STEPS.fetch_add(1, Relaxed);
        }
    });
    thread::sleep(WHILE); // Until the alarm.

    let before = STEPS.load(Relaxed);
    while STEPS.load(Relaxed) < before + 10 {
        thread::sleep(STEP);
    }
    println!("naive: 10 more steps after the alarm");
}
// ANCHOR_END: trap

fn main() {
    stop_waiting();
    work_until_the_alarm();
}
