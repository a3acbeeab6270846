//! `lamport trace` and `lamport explore`.

#[path = "../common/mod.rs"]
mod common;
mod reduction;
mod schedules;
mod verdicts;
mod views;

use std::ffi::OsString;

use lamport_rendezvous::lab::tasking::Tasking;
use support::built;
use support::process::{Ran, run};

/// One of the programs in `program/`.
fn program(words: &str) -> Tasking {
    let path = built::target("--test", "tasks_for_tests").into();
    let words = [path].into_iter().chain(words.split(' ').map(Into::into));
    Tasking { words: words.collect(), variables: vec![] }
}

/// Runs `lamport` with these options on such a program.
fn on(options: &str, words: &str) -> Ran {
    on_program(options, &program(words).words)
}

fn on_program(options: &str, words: &[OsString]) -> Ran {
    let mut command = common::command::lamport_command();
    run(command.args(options.split(' ')).arg("--").args(words), b"")
}
