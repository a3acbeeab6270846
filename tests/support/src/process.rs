//! Runs a program to its end. One that hangs fails its test.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::process::Command;
use std::time::Duration;

use tempfile::tempfile;
use wait_timeout::ChildExt;

/// Far longer than any program here needs, even on a busy machine.
pub const HANG: Duration = Duration::from_secs(300);

/// The same for a command that may have to compile first.
pub const BUILD: Duration = Duration::from_secs(1800);

#[derive(Debug, PartialEq)]
pub struct Ran {
    /// `None` if the program was killed.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The output of a program that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }
}

pub fn run(command: &mut Command, input: &[u8]) -> Ran {
    let ran = run_at_most(HANG, command, input);
    assert!(ran.status.is_some(), "{command:?} hung or crashed: {ran:?}");
    ran
}

/// Kills the program if it is still running after `limit`.
pub fn run_at_most(
    limit: Duration,
    command: &mut Command,
    input: &[u8],
) -> Ran {
    try_run(limit, command, input)
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"))
}

/// The same, for a program that may be missing.
pub fn try_run(
    limit: Duration,
    command: &mut Command,
    input: &[u8],
) -> io::Result<Ran> {
    // Files, not pipes: nobody has to drain them while the program runs.
    let (mut stdin, stdout, stderr) = (tempfile()?, tempfile()?, tempfile()?);
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut child = command
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?)
        .spawn()?;
    let status = child.wait_timeout(limit)?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    let status = status.and_then(|status| status.code());
    Ok(Ran { status, stdout: text_of(stdout)?, stderr: text_of(stderr)? })
}

fn text_of(mut file: File) -> io::Result<String> {
    file.rewind()?;
    Ok(io::read_to_string(file)?.replace("\r\n", "\n"))
}

/// Cargo, at the top of the repository.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(crate::in_repo(""));
    cargo
}

/// Runs the example that `cargo run --example NAME` would.
pub fn example(name: &str) -> Ran {
    run(
        Command::new(crate::built::example(name))
            .current_dir(crate::in_repo("")),
        b"",
    )
}

/// Runs `test` on a thread of its own, so that a hang is a failure.
pub fn without_hanging<T: Send + 'static>(
    test: impl FnOnce() -> T + Send + 'static,
) -> T {
    let (done, outcome) = std::sync::mpsc::channel();
    std::thread::spawn(move || done.send(test()).ok());
    outcome.recv_timeout(HANG).expect("the test hung or panicked")
}
