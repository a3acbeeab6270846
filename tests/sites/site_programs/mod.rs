//! `--program`, on programs that are right and programs that are broken.

mod broken;
mod livelocks;
mod right;
#[cfg(unix)]
mod signals;

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use support::process::{Ran, run};

use crate::common::command::{lamport_command, unhurried};

/// `site.rs`.
static SITE: LazyLock<PathBuf> =
    LazyLock::new(|| support::built::target("--test", "site_for_tests"));

fn command(arguments: &str, flaw: &[&str]) -> Command {
    let mut command = lamport_command();
    command.args(unhurried(arguments.split(' ').chain(["--program"])));
    command.arg(&*SITE).arg("--serve").args(flaw);
    command
}

fn on_program(arguments: &str, flaw: &[&str]) -> Ran {
    run(&mut command(arguments, flaw), b"")
}
