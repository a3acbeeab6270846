//! `lamport run`

mod children;
mod processes;
mod watcher;

use std::ops::ControlFlow::{Break, Continue};

use lamport_rendezvous::lab::{
    Faulty, Observed, Record, Summary, Trouble, Verdict, free_run,
};

use super::printer::Format;
use super::{Out, Status, Stop, limits, program, sites};
use watcher::Watcher;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many sites, from 1 to 64
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = sites())]
    sites: usize,
    /// How often each site enters
    #[arg(long, value_name = "R", default_value_t = 3)]
    rounds: u32,
    /// Print the summary and no trace
    #[arg(long)]
    quiet: bool,
    /// Give each site a process of its own, linked to the others over loopback
    #[arg(long)]
    processes: bool,
    /// How to show the trace
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    program: program::Argument,
    #[command(flatten, next_help_heading = "With --processes")]
    limits: limits::Arguments,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        if self.quiet && self.format == Format::Svg {
            let why = "--quiet leaves out the trace, so --format svg would have nothing to draw";
            return Err(Stop::Refused(why.to_owned()));
        }
        let (summary, verdict) = match self.program.with::<Self>(None)? {
            None if self.processes => {
                processes::run(out, &self, Record::with_variables)
            }
            Some(_) if self.processes => {
                processes::run(out, &self, |record| Some(record.event))
            }
            None => {
                self.on_threads(out, Faulty::sites(self.sites, None), || Ok(()))
            }
            Some(program) => {
                let sites = program.sites(self.sites)?;
                self.on_threads(out, sites, || program.behaved())
            }
        }?;
        self.format.conclude(out, summary)?;
        if verdict.0.is_some() {
            self.format.conclude(out, verdict)?;
        }
        let failed = summary.most_inside > 1 || verdict.0.is_some();
        Ok(if failed { Status::Failure } else { Status::Ok })
    }

    fn on_threads<R: Observed + Send + 'static>(
        &self,
        out: Out,
        sites: Vec<R>,
        behaved: impl Fn() -> Result<(), Trouble>,
    ) -> Result<(Summary, Verdict), Stop> {
        let mut watcher = Watcher::start(out, self)?;
        let mut watched = Ok(());
        let watch = |event| {
            watched = watcher.see(event);
            if watched.is_ok() && !watcher.is_over() {
                Continue(())
            } else {
                Break(())
            }
        };
        let summary = free_run(sites, self.rounds, || {}, watch);
        behaved()?;
        watched?;
        let at_resource = summary?.most_inside;
        // The trace may show two inside where the resource saw them take turns.
        let (summary, verdict) = watcher.finish()?;
        let most_inside = summary.most_inside.max(at_resource);
        Ok((Summary { most_inside, ..summary }, verdict))
    }
}
