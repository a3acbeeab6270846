//! The chapter "Every schedule of your own program".

use std::thread;

use serde_json::{Value, json};
use support::built;
use support::process::{example, run};

use crate::common::command::lamport_command;
use crate::common::{assert_recorded, read};

fn explore(seconds: &str, name: &str, arguments: &[&str]) -> Value {
    let mut lamport = lamport_command();
    lamport.args(["explore", "--format", "json", "--seconds", seconds]);
    lamport.args(["--wait", "3600", "--"]);
    lamport.arg(built::example(name)).args(arguments);
    serde_json::from_str(&run(&mut lamport, b"").stdout).unwrap()
}

#[test]
#[ignore = "starts many processes"]
fn the_deadlock_that_is_drawn_is_found_and_the_mend_is_ok() {
    let faulty = explore("600", "spooler", &[]);
    let mended = explore("600", "spooler", &["mended"]);
    assert_eq!([&faulty["verdict"], &mended["verdict"]], ["deadlock", "ok"]);
    assert_eq!(mended["outputs"], json!(["printed 6 pages\n"]));
    let schedule = faulty["counterexample"].as_str().unwrap();
    assert_recorded("examples/programs/spooler.txt", schedule);
}

#[test]
#[ignore = "starts many processes"]
fn the_cured_philosophers_all_eat_but_have_too_many_schedules() {
    let found = explore("10", "program_philosophers_rendezvous", &[]);
    assert_eq!(found["verdict"], "inconclusive");
    // A search that finished no run would be inconclusive too.
    let meals = read("original/recordings/programs/program_philosophers.txt");
    assert_eq!(found["outputs"], json!([meals]));
}

/// A run can deadlock only if the machine stalls it for 0.3 s and then lets the
/// printers meet within microseconds. One such stall can hit a few runs at once.
#[test]
#[ignore = "runs for half a minute"]
fn plain_runs_all_but_never_deadlock() {
    let fails = |_: &u32| example("spooler").stdout != "printed 6 pages\n";
    let batch = move || (0..50).filter(fails).count();
    let batches = [(); 40].map(|()| thread::spawn(batch));
    let failures: usize = batches.map(|it| it.join().unwrap()).iter().sum();
    assert!(failures <= 5, "{failures} of 2,000 runs failed");
}
