//! The trace in sentences.

use super::{Event, Shown};
use crate::lab::world::Entry;
use crate::protocol::{Message, MsgType, Site, SiteId};
use crate::text::printable;

impl Entry<Message> {
    /// What a site does in this step, whatever its rules.
    pub fn narration(self) -> String {
        match self {
            Self::Demande => "asks".to_owned(),
            Self::Attente => "enters the critical section".to_owned(),
            Self::Fin => "leaves".to_owned(),
            Self::Recoit(Message { msg_type, estampille, emetteur }) => {
                format!("takes {msg_type} {estampille} from site {emetteur}")
            }
        }
    }
}

impl<S: Shown> Event<S> {
    pub fn narration(&self) -> String {
        let (me, action) = (self.site.me(), self.entry.narration());
        let rest = match self.site.variables() {
            Some(site) => self.by_the_rules(site),
            None => self.by_a_program(),
        };
        format!("Site {me} {action}{rest}")
    }

    fn by_the_rules(&self, site: &Site) -> String {
        let detail = match self.entry {
            Entry::Demande => format!(", with stamp {}", site.time_logique),
            Entry::Fin => ", and releases its request".to_owned(),
            _ if !self.sent.is_empty() => " and answers".to_owned(),
            _ => String::new(),
        };
        let asking = site.file[site.me].msg_type == MsgType::Requete;
        match self.entry {
            Entry::Attente | Entry::Fin => format!("{detail}."),
            _ if site.sc_accorde => format!("{detail}. It is granted."),
            _ if asking => {
                format!("{detail}. Not granted: {}.", why_not_granted(site))
            }
            _ => format!("{detail}."),
        }
    }

    /// We know what a program did, but not why.
    fn by_a_program(&self) -> String {
        let mut text = String::new();
        for (Message { msg_type, estampille, .. }, to) in &self.sent {
            text += &format!(", sends {msg_type} {estampille} to site {to}");
        }
        text += if self.site.granted() { ". It is granted." } else { "." };
        if let Some(state) = self.site.state() {
            text += &format!(" Its state: {}", printable(state));
        }
        text
    }
}

/// What stands in the way of a site that is not granted.
pub fn why_not_granted(site: &Site) -> String {
    let (me, file) = (site.me, &site.file);
    if file[me].msg_type != MsgType::Requete {
        return "it has no request open".to_owned();
    }
    let stamp = |j: SiteId| file[j].estampille;
    let earlier = site.others().find(|&j| stamp(j) < stamp(me));
    let tied = site.others().find(|&j| stamp(j) == stamp(me) && j < me);
    match earlier.or(tied) {
        // Speaks of the slot, and not of what has come: on a link that reorders,
        // an old message may have overwritten a later one.
        Some(j) if file[j].msg_type != MsgType::Requete => {
            format!("its slot for site {j} has nothing later than its request")
        }
        // Says nothing of who wins, because under `no-tiebreak` nobody does.
        Some(j) if earlier.is_none() => {
            format!(
                "its stamp ties with site {j}'s, and it does not win the tie"
            )
        }
        Some(j) => format!("site {j}'s request is ahead of its own"),
        // The correct rules would grant it, so this is `no-tiebreak`.
        None => "its stamp is tied, and a tie favours nobody".to_owned(),
    }
}
