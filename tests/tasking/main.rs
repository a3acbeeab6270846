//! `lamport trace` and `lamport explore`.

#[path = "../common/mod.rs"]
mod common;
mod endless;
mod processes;
mod reduction;
mod references;
mod schedules;
mod search;
mod unreturned;
mod verdicts;
mod views;

use std::ffi::{OsStr, OsString};
use std::ops::ControlFlow::{Break, Continue};
use std::process::Command;
use std::time::Duration;

use lamport_rendezvous::explorer::{Exploration, Options, Program, explore};
use support::built;
use support::process::{Ran, run};

/// No time limit here is met, however slow the machine.
const HOUR: Duration = Duration::from_secs(3600);

/// One of the programs in `program/`.
fn program(words: &str) -> Program {
    let path = built::target("--test", "tasks_for_tests").into();
    let words = [path].into_iter().chain(words.split(' ').map(Into::into));
    Program::new(words.collect(), HOUR)
}

/// `lamport` with these options, on these words.
fn command<S: AsRef<OsStr>>(
    options: impl IntoIterator<Item = S>,
    words: &[OsString],
) -> Command {
    let mut command = common::command::lamport_command();
    command.args(options);
    if command.get_args().all(|option| option != "--wait") {
        command.args(["--wait", "3600"]);
    }
    command.arg("--").args(words);
    command
}

/// Runs `lamport` with these options on one of the programs.
fn on(options: &str, words: &str) -> Ran {
    on_program(options, &program(words).words)
}

fn on_program(options: &str, words: &[OsString]) -> Ran {
    run(&mut command(options.split(' '), words), b"")
}

/// The same, with a file's path as the last option.
fn on_with_file(options: &str, file: impl AsRef<OsStr>, words: &str) -> Ran {
    let options = options.split(' ').map(OsStr::new).chain([file.as_ref()]);
    run(&mut command(options, &program(words).words), b"")
}

/// Explores until there is a verdict, or the search has come far enough.
fn explore_until(
    words: &str,
    options: Options,
    is_enough: impl Fn(&Exploration) -> bool,
) -> Exploration {
    explore_program_until(&program(words), options, is_enough)
}

fn explore_program_until(
    program: &Program,
    options: Options,
    is_enough: impl Fn(&Exploration) -> bool,
) -> Exploration {
    let progress =
        |it: &Exploration| if is_enough(it) { Break(()) } else { Continue(()) };
    explore(program, options, progress).unwrap()
}

fn unhurried() -> Options {
    Options::with_time(HOUR)
}
