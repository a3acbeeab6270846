//! What `trace` and `explore` share: the command after `--`.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{self, Stdio};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use lamport_rendezvous::lab::MAX_STEPS;
use lamport_rendezvous::lab::tasking::{DEFAULT_BOUNDS, Tasking, Unfit};

use super::{Out, Status, Stop};

/// The hidden command that Cargo is told to run in place of the program.
pub const RUNNER: &str = "cargo-runner";

#[derive(clap::Args)]
pub struct Command {
    /// Cut a run after this many steps
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BOUNDS.max_steps)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_STEPS as u64))]
    pub max_steps: usize,
    /// How long one task may keep the others from running
    #[arg(long, value_name = "SECONDS", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    wait: u64,
    /// A program on the `rendezvous` module, such as `cargo run --example NAME`
    #[arg(last = true, required = true, value_name = "COMMAND")]
    words: Vec<OsString>,
}

impl Command {
    pub fn program(&self) -> Result<Tasking, Stop> {
        let wait = Duration::from_secs(self.wait);
        Ok(Tasking { wait, ..self.resolve()? })
    }

    /// Cargo is started once, to build the program and say how it would run it.
    fn resolve(&self) -> Result<Tasking, Stop> {
        let (first, rest) = (&self.words[0], &self.words[1..]);
        if Path::new(first).file_stem().is_none_or(|name| name != "cargo") {
            return Ok(Tasking {
                words: self.words.clone(),
                ..Tasking::default()
            });
        }
        let runner = serde_json::json!([
            env::current_exe()?.to_string_lossy(),
            RUNNER,
            "--"
        ]);
        let has_toolchain = rest
            .first()
            .is_some_and(|word| word.to_string_lossy().starts_with('+'));
        let (toolchain, rest) = rest.split_at(has_toolchain.into());
        let mut cargo = process::Command::new(first);
        cargo.args(toolchain).arg("--config");
        cargo.arg(format!("target.'cfg(all())'.runner={runner}")).args(rest);
        let ran = cargo.stdin(Stdio::null()).stderr(Stdio::inherit()).output();
        let ran = ran.map_err(|error| Unfit::Start("cargo".into(), error))?;
        serde_json::from_slice(&ran.stdout).map_err(|_| {
            Stop::Refused(match ran.status.success() {
                true => {
                    "cargo ran no program, or several: use `cargo run`".into()
                }
                false => "cargo could not build the program".into(),
            })
        })
    }
}

/// Prints the command that Cargo gives us, and the variables that it has set.
pub fn describe(words: Vec<OsString>, out: Out) -> Result<Status, Stop> {
    let program = Tasking {
        words,
        variables: env::vars_os().collect(),
        ..Tasking::default()
    };
    writeln!(out, "{}", serde_json::json!(program))?;
    Ok(Status::Ok)
}
