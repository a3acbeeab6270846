//! A program to be run, and why it may be unfit for that.

use std::ffi::OsString;
use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use super::input::{Input, MAX_INPUT_BYTES};

/// A program on the `rendezvous` module.
#[derive(Clone)]
pub struct Program {
    /// The program, then its arguments.
    pub words: Vec<OsString>,
    pub variables: Vec<(OsString, OsString)>,
    pub input: Input,
    /// How long one task may keep the others from running.
    pub wait: Duration,
}

impl Program {
    /// With no input, and no variables but ours.
    pub fn new(words: Vec<OsString>, wait: Duration) -> Self {
        Self { words, variables: vec![], input: Input::none(), wait }
    }
}

/// Why a program cannot be traced or explored.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error("cannot start {0}: {1}")]
    Start(String, io::Error),
    #[error("the program never uses the `rendezvous` module: {0}")]
    NoModule(String),
    #[error(
        "the program ran for {0:?} and had not used the `rendezvous` module \
         yet. If it is slow to start, or waits for its input, give it longer \
         with --wait SECONDS{1}"
    )]
    SlowStart(Duration, String),
    #[error(
        "{0} kept the other tasks from running for {1:?}. One task runs at a \
         time here, so it must not wait for another outside the module, by a \
         Mutex, a channel, a Barrier, the lock of standard output or a loop on \
         an atomic. Use a protected object, `delay` for `thread::sleep`, and \
         `clock` for `Instant::now`. If it only computes for that long, or \
         waits for its input, give it longer with --wait SECONDS"
    )]
    Blocks(String, Duration),
    #[error(
        "a thread that no master started uses the module, and its steps cannot \
         be scheduled: start it with `Master::spawn`. The same goes for the \
         destructor of a task's thread-local, which runs after the task has ended"
    )]
    Stranger,
    #[error(
        "the program was built with another release of the `rendezvous` module \
         than this command: build both from the same one"
    )]
    Version,
    #[error(
        "the program reads more than {} MiB of input, which is the most that \
         is kept for every run", MAX_INPUT_BYTES >> 20
    )]
    LongInput,
    #[error("cannot talk to the program: {0}")]
    Io(#[from] io::Error),
}

impl Unfit {
    /// `said` is the end of its standard error.
    pub(super) fn ended_early(status: ExitStatus, said: &str) -> Self {
        Self::NoModule(format!("it ended with {status}{said}"))
    }

    /// Whether the same program may be fit on another schedule.
    pub fn depends_on_schedule(&self) -> bool {
        matches!(self, Self::Blocks(..) | Self::Stranger | Self::LongInput)
    }
}
