//! Wrong versions of the algorithm. Each runs the correct rules and patches
//! one of them.

use std::fmt;

use crate::protocol::{Message, MsgType, Rules, Sent, Site, SiteId, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    Precedence,
    UnguardedDemande,
    /// A fault of the links: the sites are correct.
    Reordering,
    AckOverwrites,
    NoTiebreak,
    NoClockMerge,
}

impl Fault {
    pub const ALL: [Self; 6] = [
        Self::Precedence,
        Self::UnguardedDemande,
        Self::Reordering,
        Self::AckOverwrites,
        Self::NoTiebreak,
        Self::NoClockMerge,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Precedence => "precedence",
            Self::UnguardedDemande => "unguarded-demande",
            Self::Reordering => "reordering",
            Self::AckOverwrites => "ack-overwrites",
            Self::NoTiebreak => "no-tiebreak",
            Self::NoClockMerge => "no-clock-merge",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Precedence => "Line 33 is read from left to right.",
            Self::UnguardedDemande => "A site may ask with a request open.",
            Self::Reordering => "A message may overtake another on its link.",
            Self::AckOverwrites => "A QUITTANCE may overwrite a REQUETE.",
            Self::NoTiebreak => "Equal stamps favour nobody.",
            Self::NoClockMerge => "The clock ignores a message's stamp.",
        }
    }

    /// How often each site must ask for the fault to show.
    pub fn requests(self) -> &'static [u8] {
        match self {
            Self::Precedence => &[1, 1, 1],
            Self::UnguardedDemande => &[2, 1],
            Self::NoClockMerge => &[0, 1],
            _ => &[1, 1],
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A site with one fault, or with none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Faulty {
    site: Site,
    fault: Option<Fault>,
}

impl Faulty {
    /// Sites 1 to `n`.
    pub fn sites(n: usize, fault: Option<Fault>) -> Vec<Self> {
        (1..=n).map(|me| Self { site: Site::new(me, n), fault }).collect()
    }

    /// Lines 48 and 70 again, where the fault changes their result.
    fn decide_again(&mut self) {
        let permission = match self.fault {
            Some(Fault::Precedence) => left_to_right,
            Some(Fault::NoTiebreak) => without_tiebreak,
            Some(Fault::NoClockMerge) => Site::permission,
            _ => return,
        };
        let asking = !self.site.may_ask();
        self.site.sc_accorde = asking && permission(&self.site);
    }
}

// ANCHOR: precedence
fn left_to_right(site: &Site) -> bool {
    let mut accord = true;
    for j in site.others() {
        let mine = site.file[site.me].estampille;
        let theirs = site.file[j].estampille;
        let earlier = mine < theirs;
        let wins_tie = mine == theirs && site.me < j;
        accord = accord && earlier || wins_tie;
    }
    accord
}
// ANCHOR_END: precedence

fn without_tiebreak(site: &Site) -> bool {
    let stamp = |j: SiteId| site.file[j].estampille;
    site.others().all(|j| stamp(site.me) < stamp(j))
}

impl Rules for Faulty {
    fn may_ask(&self) -> bool {
        self.fault == Some(Fault::UnguardedDemande) || self.site.may_ask()
    }

    fn sc_accorde(&self) -> bool {
        self.site.sc_accorde
    }

    fn demande(&mut self, sent: Sent) {
        self.site.demande(sent);
        self.decide_again();
    }

    fn fin(&mut self, sent: Sent) {
        self.site.fin(sent);
    }

    fn recoit(&mut self, message: Message, sent: Sent) {
        let Message { msg_type, estampille, emetteur } = message;
        match self.fault {
            Some(Fault::AckOverwrites) => {
                // With no request in the slot, line 66 protects nothing.
                self.site.file[emetteur].msg_type = MsgType::Libere;
                self.site.recoit(message, sent);
            }
            Some(Fault::NoClockMerge) => {
                // Hide the stamp from the clock, then put it in the slot.
                self.site.recoit(Message { estampille: 0, ..message }, sent);
                let slot = &mut self.site.file[emetteur];
                if *slot == Slot::new(msg_type, 0) {
                    slot.estampille = estampille;
                }
            }
            _ => self.site.recoit(message, sent),
        }
        self.decide_again();
    }
}

impl AsRef<Site> for Faulty {
    fn as_ref(&self) -> &Site {
        &self.site
    }
}
