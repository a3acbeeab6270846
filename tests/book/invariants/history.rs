//! What the proof speaks of and no site stores: which requests are open, and
//! which happened before which. Neither trusts a site's slots to remember.

use std::collections::{BTreeMap, BTreeSet};

use lamport_rendezvous::lab::{Entry, Fault, Outbox, Step, World};
use lamport_rendezvous::protocol::{Site, SiteId, Stamp};

use crate::invariants::search::State;

/// These pairs compare as the book's "earlier" does.
pub type Request = (Stamp, SiteId);

#[derive(Clone, Debug, Hash)]
pub struct Run {
    pub world: World,
    /// A site has several here only under `unguarded-demande`.
    pub open: Vec<Request>,
}

impl Run {
    pub fn start(sites: usize, fault: Option<Fault>) -> Self {
        Self { world: World::start(sites, fault), open: Vec::new() }
    }

    pub fn site(&self, i: SiteId) -> &Site {
        self.world.host(i).rules.as_ref()
    }

    pub fn sites(&self) -> impl Iterator<Item = SiteId> {
        1..=self.world.hosts.len()
    }

    /// The stamps of site i's open requests.
    pub fn requests(&self, i: SiteId) -> impl Iterator<Item = Stamp> {
        self.open.iter().filter(move |(_, j)| *j == i).map(|&(t, _)| t)
    }

    /// The request that site i's flag grants, if the flag is set.
    pub fn granted(&self, i: SiteId) -> Option<Request> {
        let site = self.site(i);
        site.sc_accorde.then(|| (site.file[i].estampille, i))
    }

    fn take(&mut self, step: Step) -> Outbox {
        let granted = self.granted(step.site);
        let (_, sent) = self.world.take(step).unwrap();
        match step.entry {
            Entry::Demande => {
                self.open.push((self.site(step.site).time_logique, step.site));
                self.open.sort();
            }
            Entry::Fin => self.open.retain(|&open| Some(open) != granted),
            _ => {}
        }
        sent
    }
}

impl State for Run {
    fn steps(&self) -> Vec<Step> {
        self.world.steps()
    }

    fn play(&mut self, step: Step) {
        self.take(step);
    }
}

type Requests = BTreeSet<Request>;

/// A run in which each message also carries all that its sender has heard.
#[derive(Clone, Hash)]
pub struct News {
    pub run: Run,
    heard: BTreeMap<SiteId, Requests>,
    in_flight: BTreeMap<(SiteId, SiteId), Vec<Requests>>,
    /// Each request not yet granted, with those that happened before it.
    waiting: BTreeMap<Request, Requests>,
    /// The first request to be granted out of turn, and one that it overtook.
    pub overtaking: Option<(Request, Request)>,
}

impl News {
    pub fn start(sites: usize, fault: Option<Fault>) -> Self {
        Self {
            run: Run::start(sites, fault),
            heard: BTreeMap::new(),
            in_flight: BTreeMap::new(),
            waiting: BTreeMap::new(),
            overtaking: None,
        }
    }
}

impl State for News {
    fn steps(&self) -> Vec<Step> {
        self.run.steps()
    }

    fn play(&mut self, step: Step) {
        let i = step.site;
        let sent = self.run.take(step);
        let heard = self.heard.entry(i).or_default();
        match step.entry {
            Entry::Demande => {
                let request = (self.run.site(i).time_logique, i);
                self.waiting.insert(request, heard.clone());
                heard.insert(request);
            }
            Entry::Recoit(pick) => {
                let link = self.in_flight.entry((pick.from, i)).or_default();
                heard.extend(link.remove(pick.skip));
            }
            _ => {}
        }
        for (_, j) in sent {
            self.in_flight.entry((i, j)).or_default().push(heard.clone());
        }
        if let Some(request) = self.run.granted(i)
            && let Some(before) = self.waiting.remove(&request)
            && let Some(&older) =
                before.iter().find(|older| self.waiting.contains_key(older))
        {
            self.overtaking.get_or_insert((request, older));
        }
    }
}
