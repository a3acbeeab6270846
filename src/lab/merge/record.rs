//! From a line of a JSON trace back to its step.

use serde::Deserialize;

use crate::lab::scenario::MAX_SITES;
use crate::lab::trace::{Event, Line, Said, Stamped};
use crate::lab::world::Entry;
use crate::protocol::{Message, Site, SiteId, Slot};
use crate::text::{kind_named, quote};

#[derive(Deserialize)]
#[serde(try_from = "Line")]
pub struct Record {
    pub step: usize,
    pub event: Event<Said>,
    /// A program's site has none.
    pub variables: Option<Site>,
}

fn message(read: &Stamped, emetteur: SiteId) -> Result<Message, String> {
    let msg_type = kind_named(&read.kind).ok_or_else(|| {
        format!("{} is no kind of message", quote(&read.kind))
    })?;
    Ok(Message { msg_type, estampille: read.stamp, emetteur })
}

impl TryFrom<Line> for Record {
    type Error = String;

    fn try_from(line: Line) -> Result<Self, String> {
        let Line { step, site: me, granted, .. } = line;
        let entry = match (&*line.entry, &line.received) {
            ("demande", None) => Entry::Demande,
            ("attente", None) => Entry::Attente,
            ("fin", None) => Entry::Fin,
            ("recoit", Some(got)) => {
                Entry::Recoit(message(got, got.from.unwrap_or(0))?)
            }
            _ => return Err("`entry` and `received` disagree".into()),
        };
        let sent = |m: &Stamped| Ok((message(m, me)?, m.to.unwrap_or(0)));
        let sent = line.sent.iter().map(sent).collect::<Result<_, String>>()?;
        let site = Said { me, granted, state: line.state.flatten() };
        let event = Event { entry, sent, site };
        let mut record = Self { step, event, variables: None };

        let n = line.file.as_ref().map_or(MAX_SITES, Vec::len);
        if n > MAX_SITES {
            return Err(format!("a scenario has at most {MAX_SITES} sites"));
        }
        if let Some(j) = record.sites_named().find(|j| !(1..=n).contains(j)) {
            return Err(format!("there is no site {j}: sites are 1 to {n}"));
        }
        if record.sites_named().skip(1).any(|j| j == me) {
            return Err("a site sends nothing to itself".into());
        }
        if let Some((clock, slots)) = line.clock.zip(line.file) {
            let site = record.variables.insert(Site::new(me, n));
            (site.time_logique, site.sc_accorde) = (clock, granted);
            for (j, slot) in (1..).zip(slots) {
                site.file[j] =
                    Slot::new(message(&slot, j)?.msg_type, slot.stamp);
            }
        }
        Ok(record)
    }
}

impl Record {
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
