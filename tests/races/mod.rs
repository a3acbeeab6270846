//! The races of the module `rendezvous`, explored with shuttle. These are the
//! library's unit tests, `cargo test --lib`, where `os.rs` replaces the system.
//!
//! A race is a small program that returns what happened. Its test lists the
//! outcomes that Ada allows, and fails if another is seen or, in a full run,
//! one is not. A lost wake-up leaves every thread asleep, which shuttle reports.

mod aborts;
mod crowd;
mod deadlocks;
mod endings;
mod exclusion;
mod requeues;
mod time_outs;

use std::collections::BTreeSet;
use std::env;
use std::fmt::Debug;
use std::panic::resume_unwind;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use shuttle::scheduler::{
    DfsScheduler, PctScheduler, RandomScheduler, Scheduler,
};
use shuttle::{Config, Runner};
use support::process::run;

use super::kernel::with_kernel;
use super::*;

/// No clock reaches it: the schedule alone says when a time limit expires.
const LIMIT: Duration = Duration::from_secs(24 * 3600);

const SEED: u64 = 1978;

trait Race<T>: Fn() -> Result<T, Error> + Copy + Send + Sync + 'static {}
impl<T, F: Fn() -> Result<T, Error> + Copy + Send + Sync + 'static> Race<T>
    for F
{
}

/// A plain run tries each race in a few orders, so it cannot expect to see
/// every outcome. This runs the same tests again, in full.
#[test]
#[ignore = "slow"]
fn every_race_in_full() {
    let mut again = Command::new(env::current_exe().unwrap());
    again.arg("races::").env("RACES_IN_FULL", "1");
    // A filter that matches no test succeeds too.
    assert!(!run(&mut again, b"").success().contains(" 0 passed"));
}

fn is_in_full() -> bool {
    env::var_os("RACES_IN_FULL").is_some()
}

/// In full, runs the race in every order.
#[track_caller]
fn exhaust<T: Debug + 'static>(allowed: &[T], race: impl Race<T>) {
    match is_in_full() {
        true => {
            compare(outcomes(DfsScheduler::new(None, false), race), allowed)
        }
        false => sample(allowed, race),
    }
}

/// Runs the race in seeded orders. Random ones switch often; those of PCT
/// hold a thread back for long, as a late time-out needs.
#[track_caller]
fn sample<T: Debug + 'static>(allowed: &[T], race: impl Race<T>) {
    sample_of(if is_in_full() { 300 } else { 25 }, allowed, race);
}

#[track_caller]
fn sample_of<T: Debug + 'static>(
    schedules: usize,
    allowed: &[T],
    race: impl Race<T>,
) {
    let random = RandomScheduler::new_from_seed(SEED, schedules);
    let pct = PctScheduler::new_from_seed(SEED, 4, schedules);
    compare(&outcomes(random, race) | &outcomes(pct, race), allowed);
}

fn outcomes<T: Debug + 'static>(
    scheduler: impl Scheduler + 'static,
    race: impl Race<T>,
) -> BTreeSet<String> {
    let mut config = Config::new();
    // It warns that each schedule gets a new kernel, which is what we want.
    config.silence_warnings = true;
    config.stack_size = 1 << 20;
    let seen = Arc::new(Mutex::new(BTreeSet::new()));
    let record = seen.clone();
    Runner::new(scheduler, config).run(move || {
        let outcome = race().expect("the race's master fails");
        record.lock().insert(format!("{outcome:?}"));
        assert!(with_kernel(|k| k.is_empty()), "the kernel keeps a record");
    });
    seen.lock().clone()
}

#[track_caller]
fn compare<T: Debug + 'static>(seen: BTreeSet<String>, allowed: &[T]) {
    let allowed =
        allowed.iter().map(|outcome| format!("{outcome:?}")).collect();
    assert!(seen.is_subset(&allowed), "{seen:?} is not within {allowed:?}");
    assert!(!is_in_full() || seen == allowed, "only {seen:?} of {allowed:?}");
}

/// A panic that skips the hook, where shuttle would print a failed schedule.
fn boom<T>() -> T {
    resume_unwind(Box::new("boom"))
}

fn ended<T>(entry: &str) -> Result<T, Error> {
    Err(Error::Ended(entry.into()))
}

entries! {
    struct Two { first: Entry, second: Entry }
}

/// Accepts calls until the task may terminate, and counts them.
fn serve(entry: &Me<Entry>, served: &mut u32) -> Result<(), Error> {
    loop {
        select! { accept(entry) then { *served += 1 } or terminate }?;
    }
}
