//! Judge it with `cargo exercise ricart-agrawala`.

use lamport_rendezvous::protocol::MsgType::{self, *};
use lamport_rendezvous::protocol::{Message, Rules, Sent, SiteId, Stamp};

/// Add the fields that you need.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    me: SiteId,
    n: usize,
    clock: Stamp,
    /// The stamp of our open request.
    request: Option<Stamp>,
}

impl Node {
    pub fn new(me: SiteId, n: usize) -> Self {
        Self { me, n, clock: 0, request: None }
    }

    fn send(&self, msg_type: MsgType, to: SiteId, sent: Sent) {
        let (estampille, emetteur) = (self.clock, self.me);
        sent(Message { msg_type, estampille, emetteur }, to);
    }
}

impl Rules for Node {
    fn may_ask(&self) -> bool {
        self.request.is_none()
    }

    fn sc_accorde(&self) -> bool {
        false
    }

    fn demande(&mut self, sent: Sent) {
        self.clock += 1;
        self.request = Some(self.clock);
        for j in (1..=self.n).filter(|&j| j != self.me) {
            self.send(Requete, j, sent);
        }
    }

    fn fin(&mut self, sent: Sent) {
        self.request = None;
    }

    fn recoit(&mut self, message: Message, sent: Sent) {
        let Message { msg_type, estampille, emetteur } = message;
    }
}
