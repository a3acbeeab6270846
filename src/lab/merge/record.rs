//! From a line of a JSON trace back to its step.

use serde::Deserialize;
use serde::de::Error;

use crate::lab::program::Said;
use crate::lab::scenario::MAX_SITES;
use crate::lab::trace::Event;
use crate::lab::world::Entry;
use crate::protocol::{Message, MsgType, Site, SiteId, Slot, Stamp};

pub struct Record {
    pub step: usize,
    pub event: Event<Said>,
    /// A program's site has none.
    pub variables: Option<Site>,
}

#[derive(Deserialize)]
struct Line {
    step: usize,
    site: SiteId,
    entry: String,
    received: Option<Stamped>,
    sent: Vec<Stamped>,
    clock: Option<Stamp>,
    file: Option<Vec<Stamped>>,
    granted: bool,
    state: Option<String>,
}

#[derive(Deserialize)]
struct Stamped {
    /// A message's other end. A slot has none.
    #[serde(default, rename = "from", alias = "to")]
    peer: SiteId,
    #[serde(with = "Kind")]
    kind: MsgType,
    stamp: Stamp,
}

#[derive(Deserialize)]
#[serde(remote = "MsgType", rename_all = "UPPERCASE")]
enum Kind {
    Requete,
    Quittance,
    Libere,
}

impl Stamped {
    fn sent_by(&self, emetteur: SiteId) -> Message {
        Message { msg_type: self.kind, estampille: self.stamp, emetteur }
    }
}

impl Record {
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let line: Line = serde_json::from_str(text)?;
        let Line { step, site: me, granted, .. } = line;
        let entry = match (&*line.entry, &line.received) {
            ("demande", None) => Entry::Demande,
            ("attente", None) => Entry::Attente,
            ("fin", None) => Entry::Fin,
            ("recoit", Some(got)) => Entry::Recoit(got.sent_by(got.peer)),
            _ => return Err(Error::custom("`entry` and `received` disagree")),
        };
        let sent = line.sent.iter().map(|m| (m.sent_by(me), m.peer)).collect();
        let site = Said { me, granted, state: line.state };
        let event = Event { entry, sent, site };
        let mut record = Self { step, event, variables: None };

        let n = line.file.as_ref().map_or(MAX_SITES, Vec::len);
        if n > MAX_SITES {
            let cause = format!("a scenario has at most {MAX_SITES} sites");
            return Err(Error::custom(cause));
        }
        if let Some(j) = record.sites_named().find(|j| !(1..=n).contains(j)) {
            let cause = format!("there is no site {j}: sites are 1 to {n}");
            return Err(Error::custom(cause));
        }
        if record.sites_named().skip(1).any(|j| j == me) {
            return Err(Error::custom("a site sends nothing to itself"));
        }
        record.variables = line.clock.zip(line.file).map(|(clock, slots)| {
            let mut site = Site::new(me, n);
            (site.time_logique, site.sc_accorde) = (clock, granted);
            for (j, slot) in (1..).zip(slots) {
                site.file[j] = Slot::new(slot.kind, slot.stamp);
            }
            site
        });
        Ok(record)
    }

    /// The acting site, then the other ends of its messages.
    pub(super) fn sites_named(&self) -> impl Iterator<Item = SiteId> {
        let sender = match self.event.entry {
            Entry::Recoit(message) => Some(message.emetteur),
            _ => None,
        };
        let addressees = self.event.sent.iter().map(|&(_, to)| to);
        [self.event.site.me].into_iter().chain(sender).chain(addressees)
    }

    /// The step as the built-in rules publish it.
    pub fn with_variables(self) -> Option<Event> {
        let Event { entry, sent, .. } = self.event;
        Some(Event { entry, sent, site: self.variables? })
    }
}
