//! `lamport trace`

use std::path::{Path, PathBuf};

use lamport_rendezvous::lab::tasking::{
    DEFAULT_BOUNDS, Keeps, Launcher, Plan, Run, Schedule, Setup, Unfit,
    json_lines, table, timeline,
};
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
        let schedule =
            self.schedule.as_deref().map(load).transpose()?.unwrap_or_default();
        let mut launcher =
            Launcher::new(&self.command.program()?).map_err(Unfit::Io)?;
        let setup = Setup {
            plan: &Plan::eager(),
            seed: self.seed.unwrap_or(schedule.seed),
            max_steps: self.command.max_steps,
            keeps: Keeps::Story,
            ahead: "",
        };
        let mut run = Run::start(&mut launcher, setup)?;
        if let Some(path) = &self.schedule
            && let Some((index, cause)) = run.follow(&schedule, false)?.pop()
        {
            let line = Some(schedule.steps[index].0);
            return Err(refuse(path, BadInput { line, cause }));
        }
        match self.seed {
            Some(_) => {
                run.go_on_at_random(DEFAULT_BOUNDS.time_outs, usize::MAX)?
            }
            None => run.go_on_by_default()?,
        }
        let run = run.finish();
        let ending = run.ending.expect("it was played to its end");
        let shown = match self.format {
            Format::Text => table(&run.story, 0) + "\n",
            Format::Json => json_lines(&run.story),
            Format::Svg => timeline(&run.story, &ending),
        };
        write!(out, "{shown}")?;
        self.format.conclude(out, &ending)?;
        Ok(if ending.is_bad() { Status::Failure } else { Status::Ok })
    }
}

fn load(path: &Path) -> Result<Schedule, Stop> {
    let unread = |error| BadInput { line: None, cause: format!("{error}") };
    let bytes = read(path, MAX_BYTES).map_err(unread);
    bytes
        .and_then(|bytes| Schedule::parse(&bytes))
        .map_err(|bad| refuse(path, bad))
}
