//! The caller writes to what it has just handed over.

use std::{sync::mpsc::sync_channel, thread};

fn main() {
    let (print, jobs) = sync_channel(0);
    thread::spawn(move || {
        let mine: String = jobs.recv().unwrap();
        println!("{mine}");
    });

    let mut job = String::from("draft");
    print.send(job).unwrap();
    job.replace_range(.., "final");
}
