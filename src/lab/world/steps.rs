//! What the aids need of a site: rules in Rust, or a program of its own.

use super::Entry;
use crate::protocol::{Message, Rules, SiteId};

/// The messages of one step, each with its addressee.
pub type Outbox = Vec<(Message, SiteId)>;

/// [`Rules`], with the four entries as one method. Unlike rules, a program may
/// send on `attente`, and may break down.
pub trait Steps {
    fn can_ask(&self) -> bool;
    fn is_granted(&self) -> bool;
    fn step(&mut self, entry: Entry<Message>) -> Outbox;
    /// If so, its last step and all later ones mean nothing.
    fn is_broken(&self) -> bool {
        false
    }
}

impl<R: Rules> Steps for R {
    fn can_ask(&self) -> bool {
        self.may_ask()
    }

    fn is_granted(&self) -> bool {
        self.sc_accorde()
    }

    fn step(&mut self, entry: Entry<Message>) -> Outbox {
        let mut outbox = Outbox::new();
        entry.run(self, &mut |message, j| outbox.push((message, j)));
        outbox
    }
}
