//! One site together with its user.

use super::{Entry, Outbox, Pick, Steps};
use crate::protocol::Message;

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

impl<R: Steps> Host<R> {
    pub fn new(rules: R) -> Self {
        Self { rules, asking: false, inside: false }
    }

    /// Would the user make this call, and is its guard open?
    pub fn allows<T>(&self, entry: Entry<T>) -> Result<(), Refusal> {
        match entry {
            Entry::Demande if !self.rules.can_ask() => Err(Refusal::MayNotAsk),
            Entry::Attente if self.inside => Err(Refusal::AlreadyInside),
            Entry::Fin if !self.inside => Err(Refusal::NotInside),
            Entry::Attente | Entry::Fin if !self.rules.is_granted() => {
                Err(Refusal::NotGranted)
            }
            _ => Ok(()),
        }
    }

    /// Runs an accept that [`Self::allows`].
    pub fn take(&mut self, entry: Entry<Message>) -> Outbox {
        let outbox = self.rules.step(entry);
        match entry {
            Entry::Demande => self.asking = true,
            Entry::Attente => self.inside = true,
            Entry::Fin => (self.asking, self.inside) = (false, false),
            Entry::Recoit(_) => {}
        }
        outbox
    }
}
