//! Judges a run from its trace, as the steps arrive.

use super::{Event, Shown};
use crate::lab::world::{Entry, Failure, Host, Outbox, Steps, Verdict, stuck};
use crate::protocol::{Message, SiteId};

pub struct Referee {
    hosts: Vec<Host<Seen>>,
    in_flight: usize,
    steps: usize,
    pub verdict: Verdict,
}

/// Of a site's insides, a verdict needs only this.
struct Seen {
    granted: bool,
}

impl Steps for Seen {
    fn can_ask(&self) -> bool {
        true
    }

    fn is_granted(&self) -> bool {
        self.granted
    }

    fn step(&mut self, _: Entry<Message>) -> Outbox {
        Outbox::new()
    }
}

impl Referee {
    pub fn new(sites: usize) -> Self {
        let hosts = (0..sites).map(|_| Host::new(Seen { granted: false }));
        let hosts = hosts.collect();
        Self { hosts, in_flight: 0, steps: 0, verdict: Verdict(None) }
    }

    /// Takes the next step of a legal schedule. Returns what is wrong after it.
    pub fn see(&mut self, event: &Event<impl Shown>) -> Option<Failure> {
        let host = &mut self.hosts[event.site.me() - 1];
        host.take(event.entry);
        host.rules.granted = event.site.granted();
        self.in_flight += event.sent.len();
        self.in_flight -= usize::from(matches!(event.entry, Entry::Recoit(_)));
        self.steps += 1;
        let failure = Failure::among(self.hosts.iter(), self.in_flight == 0);
        self.verdict.0 = self.verdict.0.or(failure.map(|f| (self.steps, f)));
        failure
    }

    pub fn inside(&self) -> usize {
        self.hosts.iter().filter(|host| host.inside).count()
    }

    /// The sites that are in a deadlock now.
    pub fn stuck(&self) -> Vec<SiteId> {
        stuck(self.hosts.iter(), self.in_flight == 0).collect()
    }
}
