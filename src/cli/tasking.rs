//! What `trace` and `explore` share: the command after `--`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use lamport_rendezvous::explorer::{DEFAULT_MAX_STEPS, Extent, Input, Program};
use lamport_rendezvous::lab::MAX_STEPS;

use super::{Stop, cargo};

/// A table with more rows than this has its verdict above it too.
pub const LONG_TABLE: usize = 40;

#[derive(clap::Args)]
pub struct Command {
    /// Cut a run after this many steps, and show them all [default: 2000]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_STEPS as u64))]
    max_steps: Option<usize>,
    /// How long one task may keep the others from running
    #[arg(long, value_name = "SECONDS", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    wait: u64,
    /// A program on the `rendezvous` module, such as `cargo run --example NAME`
    #[arg(last = true, required = true, value_name = "COMMAND")]
    words: Vec<OsString>,
}

impl Command {
    pub fn max_steps(&self) -> usize {
        self.max_steps.unwrap_or(DEFAULT_MAX_STEPS)
    }

    pub fn extent(&self) -> Extent {
        if self.max_steps.is_some() {
            Extent::Whole
        } else {
            Extent::StartAndEnd
        }
    }

    pub fn program(&self) -> Result<Program, Stop> {
        let wait = Duration::from_secs(self.wait);
        let mut program = Program::new(self.words.clone(), wait);
        if cargo::is_cargo(&self.words[0]) {
            (program.words, program.variables) = cargo::resolve(&self.words)?;
        }
        if !io::stdin().is_terminal() {
            program.input = Input::from(io::stdin());
        }
        Ok(program)
    }
}
