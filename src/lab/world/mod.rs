//! All sites and links as one value, with no threads. It alone says which
//! steps are possible and what counts as a failure.

mod failure;
mod host;
mod links;
mod outcome;
mod step;
mod steps;

use std::ops::Range;

pub use failure::{Failure, Verdict, stuck};
pub use host::{Host, Refusal};
pub use links::{Links, deliverable};
pub use outcome::{Livelock, Outcome};
pub use step::{Entry, Pick, Step};
pub use steps::{Outbox, Steps};

use crate::lab::faults::{Fault, Faulty};
use crate::protocol::{Message, SiteId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct World<R = Faulty> {
    /// Site 1 first.
    pub hosts: Vec<Host<R>>,
    pub links: Links,
    fifo: bool,
}

impl World {
    /// The listing's algorithm on `sites` sites, before anything happens.
    pub fn start(sites: usize, fault: Option<Fault>) -> Self {
        Self::new(Faulty::sites(sites, fault)).with_links_of(fault)
    }
}

impl<R: Steps> World<R> {
    /// Sites with any rules, on FIFO links.
    pub fn new(sites: Vec<R>) -> Self {
        let links = Links::new(sites.len());
        let hosts = sites.into_iter().map(Host::new).collect();
        Self { hosts, links, fifo: true }
    }

    /// Only `reordering` is a fault of the links.
    pub fn with_links_of(self, fault: Option<Fault>) -> Self {
        Self { fifo: fault != Some(Fault::Reordering), ..self }
    }

    pub fn host(&self, site: SiteId) -> &Host<R> {
        &self.hosts[site - 1]
    }

    /// Whether a link delivers only its oldest message.
    pub fn is_fifo(&self) -> bool {
        self.fifo
    }

    /// Every step that is possible now.
    pub fn steps(&self) -> Vec<Step> {
        let sites = || 1..=self.hosts.len();
        let steps_of = |site| {
            let picks = sites().flat_map(move |from| {
                self.deliverable(from, site)
                    .map(move |skip| Entry::Recoit(Pick { from, skip }))
            });
            let entries = Entry::OF_USER.into_iter().chain(picks);
            entries.map(move |entry| Step { site, entry })
        };
        sites().flat_map(steps_of).filter(|&s| self.allows(s).is_ok()).collect()
    }

    fn deliverable(&self, from: SiteId, to: SiteId) -> Range<usize> {
        deliverable(self.links.between(from, to).len(), self.fifo)
    }

    fn allows(&self, Step { site, entry }: Step) -> Result<(), Refusal> {
        if let Entry::Recoit(pick @ Pick { from, skip }) = entry
            && !self.deliverable(from, site).contains(&skip)
        {
            return Err(Refusal::NoMessage(pick));
        }
        self.host(site).allows(entry)
    }

    /// Takes a step. Returns the call it stands for and what that sent.
    pub fn take(
        &mut self,
        step: Step,
    ) -> Result<(Entry<Message>, Outbox), Refusal> {
        self.allows(step)?;
        let entry = step.entry.map(|pick| self.links.take(pick, step.site));
        let sent = self.hosts[step.site - 1].take(entry);
        self.links.post(step.site, &sent);
        Ok((entry, sent))
    }

    pub fn failure(&self) -> Option<Failure> {
        Failure::among(self.hosts.iter(), self.links.is_empty())
    }
}
