//! One file per command, and what they share: output and exit statuses.

mod bounds;
pub mod cargo;
pub mod check;
pub mod explore;
mod limits;
pub mod list;
pub mod merge;
mod printer;
mod program;
mod progress;
pub mod replay;
pub mod run;
pub mod site;
mod tasking;
pub mod tour;
pub mod trace;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::builder::RangedU64ValueParser;
use lamport_rendezvous::lab::{BadInput, MAX_SITES, counted};

pub const STATUSES: &str = "Exit status: 0 nothing went wrong, 1 violation, \
    deadlock, livelock, failure or lost peer, 2 bad input or usage, 3 a check \
    was inconclusive.";

#[derive(Clone, Copy)]
pub enum Status {
    Ok = 0,
    Failure = 1,
    BadInput = 2,
    Inconclusive = 3,
}

/// Why a command stopped early.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("{0}")]
    Refused(String),
    /// A site of `run --processes` has gone.
    #[error("{0}")]
    Lost(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error(transparent)]
    Site(#[from] lamport_rendezvous::Error),
    #[error(transparent)]
    Program(#[from] lamport_rendezvous::lab::Trouble),
    #[error(transparent)]
    Tasking(#[from] lamport_rendezvous::explorer::Unfit),
    #[error(transparent)]
    Network(#[from] lamport_rendezvous::tcp::Failure),
}

pub type Out<'a> = &'a mut dyn Write;

/// Runs a command on a standard output that shows colour on a terminal only.
pub fn with_output(
    command: impl FnOnce(Out) -> Result<Status, Stop>,
) -> ExitCode {
    let mut out = BufWriter::new(anstream::stdout().lock());
    let outcome = command(&mut out);
    let flushed = out.flush().map_err(Stop::from);
    let status = match outcome.and_then(|status| flushed.map(|()| status)) {
        Ok(status) => status,
        Err(Stop::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
            Status::Ok
        }
        Err(stop) => {
            say(format_args!("error: {stop}"));
            match stop {
                Stop::Lost(_) => Status::Failure,
                _ => Status::BadInput,
            }
        }
    };
    ExitCode::from(status as u8)
}

/// Prints on standard error, and does not panic if that is full. One write
/// keeps the line whole when several sites share a terminal.
fn say(text: impl Display) {
    io::stderr().write_all(format!("{text}\n").as_bytes()).ok();
}

/// Reads a file, or standard input for `-`, up to one byte past `limit`. That
/// is enough to refuse an endless input.
fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> = match path {
        _ if path == Path::new("-") => Box::new(io::stdin()),
        _ if path.is_dir() => {
            return Err(io::Error::other("this is a folder, not a file"));
        }
        _ => Box::new(File::open(path)?),
    };
    let mut bytes = vec![];
    input.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Writes the counterexample, if there is one and it is wanted.
fn save(path: Option<&Path>, text: Option<&str>) -> Result<(), Stop> {
    let Some((path, text)) = path.zip(text) else { return Ok(()) };
    std::fs::write(path, text).map_err(|error| {
        Stop::Refused(format!("cannot save {}: {error}", path.display()))
    })
}

fn print_json(out: Out, value: impl serde::Serialize) -> Result<(), Stop> {
    let json = serde_json::to_string(&value).expect("plain data");
    Ok(writeln!(out, "{json}")?)
}

/// Names the place of what is wrong in a file, or in standard input for `-`.
fn refuse(path: &Path, bad: BadInput) -> Stop {
    let (file, cause) = (path.display(), &bad.cause);
    Stop::Refused(match bad.line {
        _ if path == Path::new("-") => format!("standard input: {bad}"),
        Some(line) => format!("{file}:{line}: {cause}"),
        None => format!("{file}: {cause}"),
    })
}

/// Reads a number of sites.
fn sites() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_SITES as u64)
}
