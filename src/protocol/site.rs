//! The variables and statements of the task `ExclusionMutuelle`.

use super::MsgType::{self, Libere, Quittance, Requete};
use super::{File, Message, Rules, Sent, SiteId, Slot, Stamp};

/// All that one site knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
// ANCHOR: state
pub struct Site {
    // [18]
    /// This site's number.
    pub me: SiteId,
    /// "Logical time": the clock.
    pub time_logique: Stamp,
    /// "Critical section granted".
    pub sc_accorde: bool,
    /// "Queue": what is known of each site.
    pub file: File,
}

impl Site {
    /// Site `me` of `n`, before anything happens.
    pub fn new(me: SiteId, n: usize) -> Self {
        Self {
            me,
            time_logique: 0,    // [21]
            sc_accorde: false,  // [22]
            file: File::new(n), // [27, 20]
        }
    }
    // ANCHOR_END: state

    // ANCHOR: permission
    /// Is our slot ahead of every other slot?
    pub fn permission(&self) -> bool {
        // [28]
        let (me, file) = (self.me, &self.file);
        let mut accord = true; // [29]
        for j in self.others() {
            // [31, 32]
            let mine = file[me].estampille;
            let theirs = file[j].estampille;
            let earlier = mine < theirs; // [33]
            let wins_tie = mine == theirs && me < j; // [33]
            accord = accord && (earlier || wins_tie); // [33]
        }
        accord // [36]
    }
    // ANCHOR_END: permission

    // ANCHOR: helpers
    /// Ada's `for j in 1 .. N loop if j /= me`.
    pub fn others(&self) -> impl Iterator<Item = SiteId> {
        let n = self.file.slots().len();
        (1..=n).filter(|&j| j != self.me) // [44, 45a]
    }

    /// Ada's `(msgType, Time_Logique, me)`.
    fn message(&self, msg_type: MsgType) -> Message {
        let estampille = self.time_logique;
        Message { msg_type, estampille, emetteur: self.me } // [45]
    }
    // ANCHOR_END: helpers
}

// ANCHOR: tick
/// `+ 1`, checked in every build as in Ada.
fn tick(time: Stamp) -> Stamp {
    time.checked_add(1).expect("clock overflow") // [42]
}
// ANCHOR_END: tick

impl Rules for Site {
    // ANCHOR: demande
    fn may_ask(&self) -> bool {
        self.file[self.me].msg_type != Requete // [guard]
    }

    fn demande(&mut self, sent: Sent) {
        // [41]
        self.time_logique = tick(self.time_logique); // [42]
        let request = Slot::new(Requete, self.time_logique);
        self.file[self.me] = request; // [43]
        for j in self.others() {
            // [44, 45a]
            sent(self.message(Requete), j); // [45]
        }
        self.sc_accorde = self.permission(); // [48]
    }
    // ANCHOR_END: demande

    // ANCHOR: guarded_fin
    // ANCHOR: attente
    fn sc_accorde(&self) -> bool {
        self.sc_accorde // [50a, 52a]
    }
    // ANCHOR_END: attente

    // ANCHOR: fin
    fn fin(&mut self, sent: Sent) {
        // [52]
        let release = Slot::new(Libere, self.time_logique);
        self.file[self.me] = release; // [53]
        for j in self.others() {
            // [54, 55a]
            sent(self.message(Libere), j); // [55]
        }
        self.sc_accorde = false; // [58]
    }
    // ANCHOR_END: fin
    // ANCHOR_END: guarded_fin

    // ANCHOR: recoit
    fn recoit(&mut self, message: Message, sent: Sent) {
        // [60]
        let Message { msg_type, estampille, emetteur } = message;
        let latest = self.time_logique.max(estampille); // [61]
        self.time_logique = tick(latest); // [61]
        let slot = Slot::new(msg_type, estampille);
        match msg_type {
            // [62]
            Requete => {
                // [63a]
                self.file[emetteur] = slot; // [63]
                sent(self.message(Quittance), emetteur); // [64]
            }
            Libere => self.file[emetteur] = slot, // [65]
            // ANCHOR: quittance
            Quittance => {
                // [66a]
                if self.file[emetteur].msg_type != Requete {
                    // [66]
                    self.file[emetteur] = slot; // [67]
                } // [68]
            } // ANCHOR_END: quittance
        }
        let asking = self.file[self.me].msg_type == Requete; // [70]
        self.sc_accorde = asking && self.permission(); // [70]
    }
    // ANCHOR_END: recoit
}
