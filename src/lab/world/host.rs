//! One site together with its user.

use super::{Entry, Pick};
use crate::protocol::{Message, Rules, SiteId};

/// The messages of one step, each with its addressee.
pub type Outbox = Vec<(Message, SiteId)>;

/// The user's progress is kept here, so no verdict trusts the rules for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Host<R> {
    pub rules: R,
    /// From `demande` to `fin`.
    pub asking: bool,
    /// From `attente` to `fin`.
    pub inside: bool,
}

/// Why a step is impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    MayNotAsk,
    NotGranted,
    AlreadyInside,
    NotInside,
    NoMessage(Pick),
}

impl<R: Rules> Host<R> {
    pub fn new(rules: R) -> Self {
        Self { rules, asking: false, inside: false }
    }

    /// Would the user make this call, and is its guard open?
    pub fn allows<T>(&self, entry: Entry<T>) -> Result<(), Refusal> {
        match entry {
            Entry::Demande if !self.rules.may_ask() => Err(Refusal::MayNotAsk),
            Entry::Attente if self.inside => Err(Refusal::AlreadyInside),
            Entry::Fin if !self.inside => Err(Refusal::NotInside),
            Entry::Attente | Entry::Fin if !self.rules.sc_accorde() => {
                Err(Refusal::NotGranted)
            }
            _ => Ok(()),
        }
    }

    /// Runs an accept that [`Self::allows`].
    pub fn take(&mut self, entry: Entry<Message>) -> Outbox {
        let mut outbox = Outbox::new();
        entry.run(&mut self.rules, &mut |message, j| outbox.push((message, j)));
        match entry {
            Entry::Demande => self.asking = true,
            Entry::Attente => self.inside = true,
            Entry::Fin => (self.asking, self.inside) = (false, false),
            Entry::Recoit(_) => {}
        }
        outbox
    }
}
