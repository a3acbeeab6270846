//! Watches a site from outside, so that the rules need no hooks.

use std::mem::take;
use std::panic::resume_unwind;

use super::{Event, Observed};
use crate::lab::world::Entry;
use crate::protocol::{Message, Rules, Sent};

/// Runs `rules`, and hands each step to `publish`.
pub struct Traced<R, P> {
    pub rules: R,
    pub publish: P,
}

impl<R: Observed, P: FnMut(Event<R::Shown>)> Traced<R, P> {
    fn take(&mut self, entry: Entry<Message>, sent: Sent) {
        let held = self.rules.step(entry);
        if self.rules.is_broken() {
            // Ends the thread as a panic does, but with no message.
            resume_unwind(Box::new(()));
        }
        let site = self.rules.shown();
        // Publish first, or a trace could show a message received before it
        // was sent.
        (self.publish)(Event { entry, sent: held.clone(), site });
        let early = self.rules.unsent().map(take).unwrap_or_default();
        for (message, j) in early.into_iter().chain(held) {
            sent(message, j);
        }
    }
}

impl<R: Observed, P: FnMut(Event<R::Shown>)> Rules for Traced<R, P> {
    fn may_ask(&self) -> bool {
        self.rules.can_ask()
    }

    fn sc_accorde(&self) -> bool {
        self.rules.is_granted()
    }

    fn demande(&mut self, sent: Sent) {
        self.take(Entry::Demande, sent);
    }

    fn attente(&mut self) {
        // The select loop hands `attente` no `sent`, so whatever a program
        // sends here leaves at its next step. To the others, the link is slow.
        let mut held = vec![];
        self.take(Entry::Attente, &mut |message, j| held.push((message, j)));
        if let Some(unsent) = self.rules.unsent() {
            *unsent = held;
        }
    }

    fn fin(&mut self, sent: Sent) {
        self.take(Entry::Fin, sent);
    }

    fn recoit(&mut self, message: Message, sent: Sent) {
        self.take(Entry::Recoit(message), sent);
    }
}
