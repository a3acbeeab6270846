//! `--program`, on programs that are right and programs that are broken.

#[path = "../common/mod.rs"]
mod common;

mod broken;
mod processes;
mod right;

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use common::command::lamport_command;
use serde_json::Value;
use support::process::{BUILD, Ran, cargo, run, run_at_most};

/// `site.rs`, which Cargo knows as an example.
static SITE: LazyLock<PathBuf> = LazyLock::new(|| {
    let build =
        ["build", "--example", "site_for_tests", "--message-format=json"];
    let messages = run_at_most(BUILD, cargo().args(build), b"").success();
    let executable = |line| {
        let message: Value = serde_json::from_str(line).unwrap();
        Some(message["executable"].as_str()?.into())
    };
    messages.lines().rev().find_map(executable).unwrap()
});

fn command(arguments: &str, flaw: &[&str]) -> Command {
    let mut command = lamport_command();
    command.args(arguments.split(' ')).arg("--program").arg(&*SITE).args(flaw);
    command
}

fn on_program(arguments: &str, flaw: &[&str]) -> Ran {
    run(&mut command(arguments, flaw), b"")
}
