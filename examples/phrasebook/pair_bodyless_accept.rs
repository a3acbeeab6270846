//! A channel of capacity zero is an accept with no body: the
//! sender waits for `recv`, and for nothing that comes after it.

use crossbeam_channel::bounded;
use std::{thread, time::Duration};

fn main() {
    let (ring, ring_calls) = bounded(0);
    let (resume, resume_calls) = bounded(0);

    let server = thread::spawn(move || {
        // Arrive late.
        thread::sleep(Duration::from_millis(50));
        println!("server: before the accept");
        ring_calls.recv().unwrap();
        // Stand still until the caller has spoken.
        resume_calls.recv().unwrap();
        println!("server: after the accept");
    });

    ring.send(()).unwrap();
    println!("caller: the call has returned");
    resume.send(()).unwrap();
    server.join().unwrap();
}
