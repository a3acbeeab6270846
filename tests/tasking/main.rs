//! `lamport trace` and `lamport explore`.

#[path = "../common/mod.rs"]
mod common;
mod reduction;
mod schedules;
mod verdicts;
mod views;

use std::ffi::OsString;
use std::time::Duration;

use lamport_rendezvous::lab::tasking::Tasking;
use support::built;
use support::process::{Ran, run};

/// One of the programs in `program/`.
fn program(words: &str) -> Tasking {
    let path = built::target("--test", "tasks_for_tests").into();
    let words = [path].into_iter().chain(words.split(' ').map(Into::into));
    Tasking {
        words: words.collect(),
        variables: vec![],
        wait: Duration::from_secs(3600),
    }
}

/// Runs `lamport` with these options on such a program.
fn on(options: &str, words: &str) -> Ran {
    on_program(options, &program(words).words)
}

fn on_program(options: &str, words: &[OsString]) -> Ran {
    let mut command = common::command::lamport_command();
    command.args(options.split(' '));
    // A busy machine must not pass for a task that blocks.
    run(command.args(["--wait", "3600", "--"]).args(words), b"")
}
