//! `lamport run`

use std::ops::ControlFlow::{Break, Continue};

use lamport_rendezvous::lab::{
    Entry, Event, Faulty, Observed, Referee, Shown, Summary, Trouble, Verdict,
    free_run,
};

use super::printer::{Format, Printer};
use super::{Out, Status, Stop, program, progress, sites};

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
    #[command(flatten)]
    program: program::Argument,
}

impl Arguments {
    pub fn execute(self, out: Out) -> Result<Status, Stop> {
        if self.quiet && self.format == Format::Svg {
            let why = "--quiet leaves out the trace, so --format svg would have nothing to draw";
            return Err(Stop::Refused(why.to_owned()));
        }
        match self.program.with(None)? {
            None => self.run(out, Faulty::sites(self.sites, None), || Ok(())),
            Some(program) => {
                self.run(out, program.sites(self.sites)?, || program.behaved())
            }
        }
    }

    fn entries(&self) -> u64 {
        self.sites as u64 * u64::from(self.rounds)
    }

    fn run<R: Observed + Send + 'static>(
        &self,
        out: Out,
        sites: Vec<R>,
        behaved: impl Fn() -> Result<(), Trouble>,
    ) -> Result<Status, Stop> {
        let mut watcher = Watcher::start(out, self)?;
        let mut watched = Ok(());
        let watch = |event| {
            watched = watcher.see(event);
            if watched.is_ok() { Continue(()) } else { Break(()) }
        };
        let summary = free_run(sites, self.rounds, || {}, watch);
        behaved()?;
        watched?;
        let (summary, verdict) = watcher.finish(summary?)?;
        self.format.conclude(out, summary)?;
        if verdict.0.is_some() {
            self.format.conclude(out, verdict)?;
        }
        Ok(if summary.most_inside > 1 || verdict.0.is_some() {
            Status::Failure
        } else {
            Status::Ok
        })
    }
}

/// Judges a free run, and shows its trace or its progress.
struct Watcher<'a, S> {
    printer: Option<Printer<'a, S>>,
    progress: Option<Box<dyn FnMut(u64)>>,
    referee: Referee,
    entered: u64,
    most_inside: usize,
    /// Messages received since a user last took a step, and the limit of that.
    chatter: (usize, usize),
}

impl<'a, S: Shown> Watcher<'a, S> {
    fn start(out: Out<'a>, run: &Arguments) -> Result<Self, Stop> {
        let mut watcher = Self {
            printer: None,
            progress: None,
            referee: Referee::new(run.sites),
            entered: 0,
            most_inside: 0,
            chatter: (0, 10_000 + 10 * run.sites * run.sites),
        };
        if run.quiet {
            let template = "{human_pos} of {human_len} entries, {eta} to go";
            watcher.progress =
                Some(Box::new(progress::counter(template, run.entries())));
        } else {
            // An entry is three calls and 3(N-1) messages.
            let steps = run.entries() * 3 * run.sites as u64;
            watcher.printer =
                Some(Printer::start(out, run.format, run.sites, steps)?);
        }
        Ok(watcher)
    }

    fn see(&mut self, event: Event<S>) -> Result<(), Stop> {
        self.referee.see(&event);
        let (chatter, limit) = &mut self.chatter;
        *chatter =
            if let Entry::Recoit(_) = event.entry { *chatter + 1 } else { 0 };
        if chatter > limit {
            return Err(Stop::Refused(format!(
                "{limit} messages arrived in a row, and no user took a step; do \
                 two sites answer each other for ever?"
            )));
        }
        if event.entry == Entry::Attente {
            self.entered += 1;
            self.most_inside = self.most_inside.max(self.referee.inside());
            self.progress.iter_mut().for_each(|show| show(self.entered));
        }
        Ok(self
            .printer
            .as_mut()
            .map_or(Ok(()), |printer| printer.print(event))?)
    }

    /// The trace may show two inside where the resource saw them take turns.
    fn finish(self, summary: Summary) -> Result<(Summary, Verdict), Stop> {
        let verdict = self.referee.verdict;
        if let Some(printer) = self.printer {
            printer.finish("A free run", verdict)?;
        }
        let most_inside = summary.most_inside.max(self.most_inside);
        Ok((Summary { most_inside, ..summary }, verdict))
    }
}
