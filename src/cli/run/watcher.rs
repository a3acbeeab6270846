//! What `lamport run` does with each step.

use lamport_rendezvous::lab::{Entry, Event, Referee, Shown, Summary, Verdict};

use super::Arguments;
use crate::cli::printer::Printer;
use crate::cli::{Out, Stop, progress, say};

/// Judges a free run, and shows its trace or its progress.
pub struct Watcher<'a, S> {
    printer: Option<Printer<'a, S>>,
    progress: Option<Box<dyn FnMut(u64)>>,
    referee: Referee,
    summary: Summary,
    sites: usize,
    /// How many turns the users have yet to ask for, and to finish.
    requests_left: u64,
    turns_left: u64,
    /// Messages sent since a user last took a step.
    chatter: usize,
}

impl<'a, S: Shown> Watcher<'a, S> {
    pub fn start(out: Out<'a>, run: &Arguments) -> Result<Self, Stop> {
        let entries = run.sites as u64 * u64::from(run.rounds);
        // An entry is three calls and 3(N-1) messages.
        let steps = entries * 3 * run.sites as u64;
        let printer = (!run.quiet)
            .then(|| Printer::start(out, run.format, run.sites, steps));
        let template = "{human_pos} of {human_len} entries, {eta} to go";
        let counter = || Box::new(progress::counter(template, entries)) as _;
        Ok(Self {
            printer: printer.transpose()?,
            progress: run.quiet.then(counter),
            referee: Referee::new(run.sites),
            summary: Summary::default(),
            sites: run.sites,
            requests_left: entries,
            turns_left: entries,
            chatter: 0,
        })
    }

    pub fn see(&mut self, event: Event<S>) -> Result<(), Stop> {
        self.referee.see(&event);
        self.requests_left -= u64::from(event.entry == Entry::Demande);
        self.turns_left -= u64::from(event.entry == Entry::Fin);
        self.chatter = match event.entry {
            Entry::Recoit(_) => self.chatter + event.sent.len(),
            _ => 0,
        };
        let limit = 10_000 + 10 * self.sites.pow(2);
        if self.chatter > limit && self.turns_left > self.requests_left {
            return Err(Stop::Refused(format!(
                "{limit} messages were sent in a row, and no user took a step; do \
                 two sites answer each other for ever? `check` finds a livelock."
            )));
        }
        self.summary.count(&event);
        if event.entry == Entry::Attente {
            let Summary { entries, most_inside, .. } = &mut self.summary;
            *most_inside = self.referee.inside().max(*most_inside);
            self.progress.iter_mut().for_each(|show| show(*entries));
        }
        Ok(self.printer.as_mut().map_or(Ok(()), |to| to.print(event))?)
    }

    /// The users have finished, and the messages go on, as a token does.
    pub fn is_over(&self) -> bool {
        self.turns_left == 0 && self.chatter > 10 * self.sites.pow(2)
    }

    /// A deadlock: only a new request could change anything.
    pub fn is_stuck(&self) -> bool {
        !self.referee.stuck().is_empty()
    }

    pub fn finish(self) -> Result<(Summary, Verdict), Stop> {
        let verdict = self.referee.verdict;
        if self.is_over() {
            say("note: every user has finished, and messages still go round");
        }
        if let Some(printer) = self.printer {
            printer.finish("A free run", verdict)?;
        }
        Ok((self.summary, verdict))
    }
}
