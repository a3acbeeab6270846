//! Judge it with `cargo exercise planted-bug`.

use lamport_rendezvous::protocol::MsgType::{self, *};
use lamport_rendezvous::protocol::{Message, Rules, Sent, SiteId, Stamp};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    me: SiteId,
    clock: Stamp,
    /// Site `j`'s open request or latest message is at `j - 1`.
    slots: Vec<(MsgType, Stamp)>,
}

impl Node {
    pub fn new(me: SiteId, n: usize) -> Self {
        Self { me, clock: 0, slots: vec![(Libere, 0); n] }
    }

    fn is_asking(&self, j: SiteId) -> bool {
        self.slots[j - 1].0 == Requete
    }

    fn send(&self, msg_type: MsgType, to: SiteId, sent: Sent) {
        let (estampille, emetteur) = (self.clock, self.me);
        sent(Message { msg_type, estampille, emetteur }, to);
    }

    fn announce(&mut self, kind: MsgType, sent: Sent) {
        self.clock += 1;
        self.slots[self.me - 1] = (kind, self.clock);
        for j in (1..=self.slots.len()).filter(|&j| j != self.me) {
            self.send(kind, j, sent);
        }
    }
}

impl Rules for Node {
    fn may_ask(&self) -> bool {
        !self.is_asking(self.me)
    }

    fn sc_accorde(&self) -> bool {
        let rank = |&j: &SiteId| (self.slots[j - 1].1, j);
        let first = (1..=self.slots.len()).min_by_key(rank);
        self.is_asking(self.me) && first == Some(self.me)
    }

    fn demande(&mut self, sent: Sent) {
        self.announce(Requete, sent);
    }

    fn fin(&mut self, sent: Sent) {
        self.announce(Libere, sent);
    }

    fn recoit(&mut self, message: Message, sent: Sent) {
        let Message { msg_type, estampille, emetteur } = message;
        self.clock = estampille + 1;
        if msg_type != Quittance || !self.is_asking(emetteur) {
            self.slots[emetteur - 1] = (msg_type, estampille);
        }
        if msg_type == Requete {
            self.send(Quittance, emetteur, sent);
        }
    }
}
