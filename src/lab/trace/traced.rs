//! Watches a site from outside, so that the rules need no hooks.

use super::Event;
use crate::lab::world::{Entry, Outbox};
use crate::protocol::{Message, Rules, Sent, Site};

/// Lets a plain site be traced, like a faulty one.
#[doc(hidden)]
impl AsRef<Self> for Site {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// Runs `rules`, and hands each step to `publish`.
pub struct Traced<R, P> {
    pub rules: R,
    pub publish: P,
}

impl<R: Rules + AsRef<Site>, P: FnMut(Event)> Traced<R, P> {
    fn step(&mut self, entry: Entry<Message>, sent: Sent) {
        let mut held = Outbox::new();
        entry.run(&mut self.rules, &mut |message, j| held.push((message, j)));
        let site = self.rules.as_ref().clone();
        // Publish first, or a trace could show a message received before it
        // was sent.
        (self.publish)(Event { entry, sent: held.clone(), site });
        for (message, j) in held {
            sent(message, j);
        }
    }
}

impl<R: Rules + AsRef<Site>, P: FnMut(Event)> Rules for Traced<R, P> {
    fn may_ask(&self) -> bool {
        self.rules.may_ask()
    }

    fn sc_accorde(&self) -> bool {
        self.rules.sc_accorde()
    }

    fn demande(&mut self, sent: Sent) {
        self.step(Entry::Demande, sent);
    }

    fn attente(&mut self) {
        self.step(Entry::Attente, &mut |_, _| unreachable!("sends nothing"));
    }

    fn fin(&mut self, sent: Sent) {
        self.step(Entry::Fin, sent);
    }

    fn recoit(&mut self, message: Message, sent: Sent) {
        self.step(Entry::Recoit(message), sent);
    }
}
