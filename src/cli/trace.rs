//! `lamport trace`

use std::path::{Path, PathBuf};

use lamport_rendezvous::explorer::protocol::Setup;
use lamport_rendezvous::explorer::strategy::{Fair, Random, Saved, Strategy};
use lamport_rendezvous::explorer::*;
use lamport_rendezvous::lab::{BadInput, MAX_BYTES};

use super::printer::Format;
use super::{Out, Status, Stop, read, refuse, tasking};

#[derive(clap::Args)]
pub struct Arguments {
    /// Take the steps of this file first, such as one that `explore` has saved
    #[arg(long, value_name = "FILE")]
    schedule: Option<PathBuf>,
    /// Take a random schedule, the same for the same N
    #[arg(long, value_name = "N", conflicts_with = "schedule")]
    seed: Option<u64>,
    /// How to show the run
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    command: tasking::Command,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        let run = self.play()?;
        let ending = run.ending.expect("it was played to its end");
        let extent = self.command.extent();
        match self.format {
            Format::Text => {
                if run.trace.rows.len() > tasking::LONG_TABLE {
                    writeln!(out, "{ending}\n")?;
                }
                writeln!(out, "{}", table(&run.trace, extent))?;
            }
            Format::Json => write_json(&run.trace, out)?,
            Format::Svg => {
                write!(out, "{}", timeline(&run.trace, &ending, extent))?
            }
        }
        self.format.conclude(out, &ending)?;
        Ok(if ending.is_bad() { Status::Failure } else { Status::Ok })
    }

    fn play(&self) -> Result<Run, Stop> {
        let schedule =
            self.schedule.as_deref().map(load).transpose()?.unwrap_or_default();
        let seed = self.seed.unwrap_or(schedule.seed);
        let setup = Setup { seed, is_traced: true, ..Setup::default() };
        let limits =
            Limits { max_steps: self.command.max_steps(), deadline: None };
        let mut launcher =
            Launcher::new(&self.command.program()?).map_err(Unfit::Io)?;
        let mut execution = Execution::start(&mut launcher, setup, limits)?;
        if let Some(path) = &self.schedule {
            let mut saved = Saved::new(&schedule.steps, false);
            saved.drive(&mut execution)?;
            if execution.ending() == Some(&Ending::Well) {
                saved.refuse_the_rest();
            }
            if let Some((index, cause)) = saved.misfits.into_iter().next() {
                let line = Some(schedule.line_numbers[index]);
                return Err(refuse(path, BadInput { line, cause }));
            }
        }
        if let Some(seed) = self.seed {
            Random::new(seed, DEFAULT_TIME_OUTS, usize::MAX)
                .drive(&mut execution)?;
        }
        Fair::default().drive(&mut execution)?;
        Ok(execution.finish()?)
    }
}

fn load(path: &Path) -> Result<Schedule, Stop> {
    let unread = |error| BadInput { line: None, cause: format!("{error}") };
    let bytes = read(path, MAX_BYTES).map_err(unread);
    bytes
        .and_then(|bytes| Schedule::parse(&bytes))
        .map_err(|bad| refuse(path, bad))
}
