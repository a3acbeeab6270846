//! How often do free-running threads expose the misread line 33?

use std::ops::ControlFlow::Continue;
use std::thread;
use std::time::Duration;

use lamport_rendezvous::Error;
use lamport_rendezvous::lab::{Fault, Faulty, free_run};

const RUNS: usize = 300;

/// In how many runs were two of three sites inside at once?
fn caught(work: fn()) -> Result<usize, Error> {
    let mut caught = 0;
    for _ in 0..RUNS {
        let sites = Faulty::sites(3, Some(Fault::Precedence));
        let summary = free_run(sites, 1, work, |_| Continue(()))?;
        caught += usize::from(summary.most_inside > 1);
    }
    Ok(caught)
}

fn main() -> Result<(), Error> {
    println!("three faulty sites enter once each, in {RUNS} runs");
    let empty = caught(|| {})?;
    println!(
        "measured: caught in {empty} of them with an empty critical section"
    );
    let slow = caught(|| thread::sleep(Duration::from_millis(1)))?;
    println!("measured: caught in {slow} of them with one that takes 1 ms");
    Ok(())
}
