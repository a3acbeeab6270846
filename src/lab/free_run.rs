//! Lets the threads run as they like, and reads what they do.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::{fmt, mem, thread};

use crossbeam_channel::{Sender, bounded};
use parking_lot::Mutex;

use crate::lab::trace::{Event, Observed, Referee, Shown, Traced};
use crate::lab::world::Entry;
use crate::port::{Error, Network, Resource, tache_usager};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub entries: u64,
    /// Counted on arrival.
    pub messages: u64,
    pub most_inside: usize,
}

impl Summary {
    pub fn count<S>(&mut self, event: &Event<S>) {
        match event.entry {
            Entry::Attente => self.entries += 1,
            Entry::Recoit(_) => self.messages += 1,
            Entry::Demande | Entry::Fin => {}
        }
    }
}

/// Puts the sites' events in one order, and knows when the run is over.
///
/// "The users are done and the links are empty" would come too early, because
/// `fin` frees its caller before the LIBERE is sent. So it counts the steps
/// still owed: each call of a user, and each message sent.
struct Journal<S> {
    owed: u64,
    /// A run that deadlocks is over too.
    referee: Referee,
    page: Vec<Event<S>>,
    /// Bounded, so a slow reader slows the run and memory stays flat.
    reader: Option<Sender<Vec<Event<S>>>>,
}

impl<S: Shown> Journal<S> {
    /// Waking the reader for every event would halve the speed of the run.
    const PAGE: usize = 256;

    fn publish(&mut self, event: Event<S>) {
        self.owed = self.owed + event.sent.len() as u64 - 1;
        self.referee.see(&event);
        let is_over = self.owed == 0 || !self.referee.stuck().is_empty();
        self.page.push(event);
        if let Some(reader) = &self.reader
            && (self.page.len() == Self::PAGE || is_over)
        {
            // Fails only if the reader has stopped the run.
            reader.send(mem::take(&mut self.page)).ok();
        }
        if is_over {
            self.reader = None;
        }
    }
}

/// Each site's user enters `rounds` times and does `work` inside. `watch` sees
/// every step in the order of a legal schedule, and may stop the run.
pub fn free_run<R: Observed + Send + 'static>(
    sites: Vec<R>,
    rounds: u32,
    work: impl Fn() + Sync,
    mut watch: impl FnMut(Event<R::Shown>) -> ControlFlow<()>,
) -> Result<Summary, Error> {
    let n = sites.len();
    let owed = 3 * n as u64 * u64::from(rounds);
    let (reader, pages) = bounded(1);
    let reader = (owed > 0).then_some(reader);
    let journal =
        Journal { owed, referee: Referee::new(n), page: vec![], reader };
    let journal = Arc::new(Mutex::new(journal));
    // Only the sites keep the journal, so `pages` also ends if they die.
    let traced = sites.into_iter().map(move |rules| {
        let journal = Arc::clone(&journal);
        Traced { rules, publish: move |event| journal.lock().publish(event) }
    });
    let network = Network::with_rules(traced.collect());

    let (resource, work) = (&Resource::default(), &work);
    let mut summary = Summary::default();
    thread::scope(|scope| {
        for me in 1..=n {
            let site = network.site(me);
            scope.spawn(move || tache_usager(&site, resource, rounds, work));
        }
        let _ = pages.into_iter().flatten().try_for_each(|event| {
            summary.count(&event);
            watch(event)
        });
        network.end()
    })?;
    Ok(Summary { most_inside: resource.most_inside(), ..summary })
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { entries, messages, most_inside } = self;
        write!(
            f,
            "entries: {entries}, messages: {messages}, \
             most sites inside at once: {most_inside}"
        )
    }
}
