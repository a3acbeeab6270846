//! Runs the `lamport` command.

use std::process::Command;

use support::process::{Ran, run};

pub fn lamport_command() -> Command {
    let mut command = Command::new(support::built::lamport());
    command.current_dir(support::in_repo(""));
    command.env_remove("CLICOLOR_FORCE");
    command
}

/// Runs `lamport` with these words as its arguments.
pub fn lamport(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    run(lamport_command().args(arguments.split_whitespace()), input.as_ref())
}
