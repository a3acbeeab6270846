//! Tells the carrier what it cannot see on the links.

use crossbeam_channel::Sender;

use crate::protocol::{Message, Rules, Sent};

/// What happens at this end.
pub enum Local {
    Asked,
    /// The messages of `fin` are on the links. Its caller was freed earlier.
    Left,
    UserDone,
    Stop,
}

pub struct Watched<R> {
    pub rules: R,
    pub carrier: Sender<Local>,
}

impl<R: Rules> Rules for Watched<R> {
    fn may_ask(&self) -> bool {
        self.rules.may_ask()
    }

    fn sc_accorde(&self) -> bool {
        self.rules.sc_accorde()
    }

    fn demande(&mut self, sent: Sent) {
        self.carrier.send(Local::Asked).ok();
        self.rules.demande(sent);
    }

    fn attente(&mut self) {
        self.rules.attente();
    }

    fn fin(&mut self, sent: Sent) {
        self.rules.fin(sent);
        self.carrier.send(Local::Left).ok();
    }

    fn recoit(&mut self, message: Message, sent: Sent) {
        self.rules.recoit(message, sent);
    }
}

impl<R> Drop for Watched<R> {
    /// The site's thread has ended, perhaps by a panic.
    fn drop(&mut self) {
        self.carrier.send(Local::Stop).ok();
    }
}
