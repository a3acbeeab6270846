//! Runs a program to its end. One that hangs fails its test.

use std::io::{self, Seek, Write};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::{NamedTempFile, tempfile};

/// Far longer than any program here needs, even on a busy machine.
pub const HANG: Duration = Duration::from_secs(300);

/// The same for a command that may have to compile first.
pub const BUILD: Duration = Duration::from_secs(1800);

/// A small program that has not printed a line by now never will.
const LATE: Duration = Duration::from_secs(60);

/// Windows has a `python3` too, which only opens its shop.
pub const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };

#[derive(Debug, PartialEq)]
pub struct Ran {
    /// `None` if it was still running, and negative if a signal ended it.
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
    assert!(ran.status >= Some(0), "{command:?} hung or crashed: {ran:?}");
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
    watch(|_| true, limit, command, input)
}

/// For a program that may hang. Its `limit` counts from when the run so far
/// `has_arrived`, so a busy machine cannot cut it short of that point.
pub fn run_past(
    has_arrived: impl Fn(&Ran) -> bool,
    limit: Duration,
    command: &mut Command,
    input: &[u8],
) -> Ran {
    let start = Instant::now();
    let or_never_will = |ran: &Ran| has_arrived(ran) || start.elapsed() > LATE;
    watch(or_never_will, limit, command, input).expect("the program starts")
}

fn watch(
    has_arrived: impl Fn(&Ran) -> bool,
    limit: Duration,
    command: &mut Command,
    input: &[u8],
) -> io::Result<Ran> {
    // Files, not pipes: nobody has to drain them while the program runs.
    let (stdout, stderr) = (NamedTempFile::new()?, NamedTempFile::new()?);
    let mut stdin = tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut child = command
        .stdin(stdin)
        .stdout(stdout.as_file().try_clone()?)
        .stderr(stderr.as_file().try_clone()?)
        .spawn()?;
    let ran = |status| {
        io::Result::Ok(Ran {
            status,
            stdout: text_of(&stdout)?,
            stderr: text_of(&stderr)?,
        })
    };
    let (start, mut arrival) = (Instant::now(), None);
    while arrival.is_none_or(|time: Instant| time.elapsed() < limit) {
        if let Some(status) = child.try_wait()? {
            return ran(Some(status.code().unwrap_or(-1)));
        }
        if arrival.is_none() && has_arrived(&ran(None)?) {
            arrival = Some(Instant::now());
        }
        thread::sleep(Duration::from_millis(20).min(start.elapsed() / 4));
    }
    child.kill()?;
    child.wait()?;
    ran(None)
}

fn text_of(file: &NamedTempFile) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&fs::read(file)?).replace("\r\n", "\n"))
}

/// Cargo, at the top of the repository.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(crate::in_repo(""));
    cargo
}

/// Runs the example that `cargo run --example NAME` would.
pub fn example(name: &str) -> Ran {
    let mut example = Command::new(crate::built::example(name));
    run(example.current_dir(crate::in_repo("")), b"")
}

/// Runs `test` on a thread of its own, so that a hang is a failure.
pub fn without_hanging<T: Send + 'static>(
    test: impl FnOnce() -> T + Send + 'static,
) -> T {
    let (done, outcome) = std::sync::mpsc::channel();
    std::thread::spawn(move || done.send(test()).ok());
    outcome.recv_timeout(HANG).expect("the test hung or panicked")
}
