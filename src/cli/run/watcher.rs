//! What `lamport run` does with each step.

use lamport_rendezvous::lab::{Entry, Event, Referee, Shown, Summary, Verdict};

use super::Arguments;
use crate::cli::printer::Printer;
use crate::cli::{Out, Stop, progress};

/// Judges a free run, and shows its trace or its progress.
pub struct Watcher<'a, S> {
    printer: Option<Printer<'a, S>>,
    progress: Option<Box<dyn FnMut(u64)>>,
    referee: Referee,
    summary: Summary,
    /// Messages received since a user last took a step, and the limit of that.
    chatter: (usize, usize),
}

impl<'a, S: Shown> Watcher<'a, S> {
    pub fn start(out: Out<'a>, run: &Arguments) -> Result<Self, Stop> {
        let mut watcher = Self {
            printer: None,
            progress: None,
            referee: Referee::new(run.sites),
            summary: Summary::default(),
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

    pub fn see(&mut self, event: Event<S>) -> Result<(), Stop> {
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
        self.summary.count(&event);
        if event.entry == Entry::Attente {
            let Summary { entries, most_inside, .. } = &mut self.summary;
            *most_inside = self.referee.inside().max(*most_inside);
            self.progress.iter_mut().for_each(|show| show(*entries));
        }
        Ok(self
            .printer
            .as_mut()
            .map_or(Ok(()), |printer| printer.print(event))?)
    }

    /// A deadlock: only a new request could change anything.
    pub fn is_stuck(&self) -> bool {
        !self.referee.stuck().is_empty()
    }

    pub fn finish(self) -> Result<(Summary, Verdict), Stop> {
        let verdict = self.referee.verdict;
        if let Some(printer) = self.printer {
            printer.finish("A free run", verdict)?;
        }
        Ok((self.summary, verdict))
    }
}
