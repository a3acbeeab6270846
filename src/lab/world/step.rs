//! A step is one rendezvous, and a schedule is a list of steps.

use std::fmt;

use crate::protocol::{Message, Rules, Sent, SiteId};

/// A call of one of the four entries. `T` tells `recoit`'s message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry<T> {
    Demande,
    Attente,
    Fin,
    Recoit(T),
}

impl<T> Entry<T> {
    pub const OF_USER: [Self; 3] = [Self::Demande, Self::Attente, Self::Fin];

    pub fn name(&self) -> &'static str {
        match self {
            Self::Demande => "demande",
            Self::Attente => "attente",
            Self::Fin => "fin",
            Self::Recoit(_) => "recoit",
        }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Entry<U> {
        match self {
            Self::Demande => Entry::Demande,
            Self::Attente => Entry::Attente,
            Self::Fin => Entry::Fin,
            Self::Recoit(message) => Entry::Recoit(convert(message)),
        }
    }
}

impl Entry<Message> {
    /// Runs this entry's statements.
    pub fn run(self, rules: &mut impl Rules, sent: Sent) {
        match self {
            Self::Demande => rules.demande(sent),
            Self::Attente => rules.attente(),
            Self::Fin => rules.fin(sent),
            Self::Recoit(message) => rules.recoit(message, sent),
        }
    }
}

/// The message behind the `skip` oldest on the link from site `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pick {
    pub from: SiteId,
    pub skip: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub site: SiteId,
    pub entry: Entry<Pick>,
}

/// The step's line in a scenario.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.entry.name(), self.site)?;
        match self.entry {
            Entry::Recoit(Pick { from, skip: 0 }) => write!(f, " from {from}"),
            Entry::Recoit(Pick { from, skip }) => {
                write!(f, " from {from} skip {skip}")
            }
            _ => Ok(()),
        }
    }
}
