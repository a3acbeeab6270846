//! `lamport run`

use std::ops::ControlFlow::{Break, Continue};

use lamport_rendezvous::lab::{
    Entry, Event, Faulty, Summary, Verdict, free_run,
};

use super::printer::{Format, Printer};
use super::{Out, Status, Stop, progress, sites};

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
    /// How to show the trace
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        if self.quiet && self.format == Format::Svg {
            let why = "--quiet leaves out the trace, so --format svg would have nothing to draw";
            return Err(Stop::Refused(why.to_owned()));
        }
        let summary = if self.quiet { self.count()? } else { self.trace(out)? };
        self.format.conclude(out, summary)?;
        Ok(if summary.most_inside > 1 { Status::Failure } else { Status::Ok })
    }

    fn entries(&self) -> u64 {
        self.sites as u64 * u64::from(self.rounds)
    }

    fn count(&self) -> Result<Summary, Stop> {
        let template = "{human_pos} of {human_len} entries, {eta} to go";
        let mut show = progress::counter(template, self.entries());
        let mut entered = 0;
        let watch = |event: Event| {
            if event.entry == Entry::Attente {
                entered += 1;
                show(entered);
            }
            Continue(())
        };
        Ok(free_run(
            Faulty::sites(self.sites, None),
            self.rounds,
            || {},
            watch,
        )?)
    }

    fn trace(&self, out: Out) -> Result<Summary, Stop> {
        // An entry is three calls and 3(N-1) messages.
        let steps = self.entries() * 3 * self.sites as u64;
        let mut printer = Printer::start(out, self.format, self.sites, steps)?;
        let mut printed = Ok(());
        let watch = |event| {
            printed = printer.print(event);
            if printed.is_ok() { Continue(()) } else { Break(()) }
        };
        let sites = Faulty::sites(self.sites, None);
        let summary = free_run(sites, self.rounds, || {}, watch)?;
        printed?;
        printer.finish("A free run", Verdict(None))?;
        Ok(summary)
    }
}
