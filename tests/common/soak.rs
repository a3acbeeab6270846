//! Shows that a program prints the same lines under any load. Linux only.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{hint, thread};

use support::process::run_at_most;

use super::{clean, without_measurements};

/// Runs `program` 200 times on one core, and 200 times on two.
pub fn soak(program: &Command, expected: &str) {
    let expected = without_measurements(expected);
    for cores in ["0", "0,1"] {
        let mut taskset = Command::new("taskset");
        taskset.args(["-c", cores]).arg(program.get_program());
        for run in 1..=200 {
            let limit = Duration::from_secs(10);
            let output = clean(run_at_most(limit, &mut taskset, b""));
            let output = without_measurements(&output);
            assert_eq!(output, expected, "run {run} of {taskset:?}");
        }
    }
}

/// The same for an example that Cargo has built.
pub fn soak_example(name: &str, expected: &str) {
    soak(&Command::new(support::built::example(name)), expected);
}

/// Runs `test` on all the names at once, while a thread spins for each core.
pub fn on_busy_cores(names: &[impl AsRef<str>], test: impl Fn(&str) + Sync) {
    let (done, test) = (AtomicBool::new(false), &test);
    let failed: Vec<_> = thread::scope(|s| {
        for _core in 0..thread::available_parallelism().unwrap().get() {
            s.spawn(|| {
                while !done.load(Relaxed) {
                    hint::spin_loop();
                }
            });
        }
        let start = |name| (name, s.spawn(move || test(name)));
        let soaks: Vec<_> =
            names.iter().map(AsRef::as_ref).map(start).collect();
        let failed = soaks
            .into_iter()
            .filter_map(|(name, soak)| soak.join().is_err().then_some(name))
            .collect();
        done.store(true, Relaxed);
        failed
    });
    assert!(failed.is_empty(), "not repeatable: {failed:?}");
}
