//! `lamport run --processes`, and sites that are killed.

#[cfg(target_os = "linux")]
mod endings;
mod kills;

use std::time::Duration;

use lamport_rendezvous::lab::Scenario;
use support::process::run_at_most;

use crate::common::clean;
use crate::common::command::{lamport, lamport_command, summary, unhurried};

fn thirty_two_processes(rounds: usize) {
    let mut run = lamport_command();
    let words = "run --processes --sites 32 --format json --rounds";
    run.args(unhurried(words.split(' ')));
    // Beside a busy program, their two thousand threads crawl.
    let limit = Duration::from_secs(1800);
    let ran = run_at_most(limit, run.arg(rounds.to_string()), b"");
    assert_eq!(ran.stderr, summary(32, rounds));
    let scenario = clean(lamport("merge -", ran.success()));
    let scenario = Scenario::parse(scenario.as_bytes()).unwrap();
    assert_eq!(scenario.verdict().unwrap().0, None);
    assert_eq!(scenario.steps.len(), 32 * rounds * (3 + 3 * 31));
}

#[test]
#[ignore = "slow"]
fn thirty_two_processes_lose_no_message_and_their_log_replays() {
    thirty_two_processes(1);
}

#[test]
#[ignore = "slow"]
fn soak_thirty_two_processes_for_thirty_rounds() {
    thirty_two_processes(30);
}
