//! The trace in sentences.

use super::Event;
use crate::lab::world::Entry;
use crate::protocol::{Message, MsgType, Site};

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

impl Event {
    pub fn narration(&self) -> String {
        let (me, action) = (self.site.me, self.entry.narration());
        let detail = match self.entry {
            Entry::Demande => {
                format!(", with stamp {}", self.site.time_logique)
            }
            Entry::Fin => ", and releases its request".to_owned(),
            _ if !self.sent.is_empty() => " and answers".to_owned(),
            _ => String::new(),
        };
        let asking = self.site.file[me].msg_type == MsgType::Requete;
        let standing = match self.entry {
            Entry::Attente | Entry::Fin => String::new(),
            _ if self.site.sc_accorde => " It is granted.".to_owned(),
            _ if asking => {
                format!(" Not granted: {}.", why_not_granted(&self.site))
            }
            _ => String::new(),
        };
        format!("Site {me} {action}{detail}.{standing}")
    }
}

/// What stands in the way of a site that is not granted.
pub fn why_not_granted(site: &Site) -> String {
    let (me, file) = (site.me, &site.file);
    if file[me].msg_type != MsgType::Requete {
        return "it has no request open".to_owned();
    }
    let rank = |j| (file[j].estampille, j);
    match site.others().find(|&j| rank(j) < rank(me)) {
        Some(j) if file[j].msg_type == MsgType::Requete => {
            format!("site {j}'s request is ahead of its own")
        }
        Some(j) => {
            format!("nothing later than its request has come from site {j}")
        }
        // The correct rules would grant it, so this is `no-tiebreak`.
        None => "its stamp is tied, and a tie favours nobody".to_owned(),
    }
}
