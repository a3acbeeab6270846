//! What `lamport explore` costs, beside starting the same program again and again.

use std::ops::ControlFlow::Continue;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use lamport_rendezvous::explorer::{Options, Program, explore};

/// Each has its name in the table, and is a workload.
pub const PROGRAMS: [(&str, &str); 4] = [
    ("5 philosophers, left fork first", "philosophers 5 1 0"),
    ("3, lower fork first, 2 meals", "philosophers 3 2 1"),
    ("5, lower fork first, 2 meals", "philosophers 5 2 1"),
    ("`port_rendezvous 2 1`", "module 2 1"),
];

pub const HEADINGS: [&str; 8] = [
    "program",
    "verdict",
    "schedules",
    "runs",
    "seconds",
    "ms a run",
    "plain runs that fail",
    "ms a plain run",
];

const PLAIN_RUNS: usize = 2000;

/// Prints the cells of that program's row, a line each.
pub fn measure(index: usize) {
    let words = ["workload"].into_iter().chain(PROGRAMS[index].1.split(' '));
    let this = env::current_exe().unwrap().into();
    let words = [this].into_iter().chain(words.map(Into::into)).collect();
    let program = Program::new(words, Duration::from_secs(60));

    let start = Instant::now();
    let found =
        explore(&program, Options::with_time(Duration::MAX), |_| Continue(()))
            .unwrap();
    let seconds = start.elapsed().as_secs_f64();
    match found.failure {
        Some(_) => println!("deadlock\n-"),
        None => println!("ok\n{}", found.schedules),
    }
    let each = 1e3 * seconds / found.runs as f64;
    println!("{}\n{seconds:.2}\n{each:.2}", found.runs);

    let (start, cores) =
        (Instant::now(), thread::available_parallelism().unwrap().get());
    let fails = |_: &usize| {
        let mut plain = Command::new(&program.words[0]);
        plain.args(&program.words[1..]).stderr(Stdio::null());
        !plain.status().unwrap().success()
    };
    let failed: usize = thread::scope(|scope| {
        let share = |core| {
            scope.spawn(move || {
                (core..PLAIN_RUNS).step_by(cores).filter(fails).count()
            })
        };
        let shares: Vec<_> = (0..cores).map(share).collect();
        shares.into_iter().map(|share| share.join().unwrap()).sum()
    });
    let each = 1e3 * start.elapsed().as_secs_f64() / PLAIN_RUNS as f64;
    println!("{failed} of {PLAIN_RUNS}\n{each:.2}");
}
