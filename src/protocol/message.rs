//! What sites say to each other.

use std::fmt;

/// A site's number, from 1.
pub type SiteId = usize;

/// A reading of a logical clock.
pub type Stamp = u64;

/// The three kinds of message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// ANCHOR: messages
pub enum MsgType {
    // [2]
    /// "Request": I want to enter.
    Requete,
    /// "Receipt": I have seen your request.
    Quittance,
    /// "Released": I have left.
    Libere,
}

/// What travels on a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    // [message]
    /// Its kind.
    pub msg_type: MsgType, // [kind]
    /// "Stamp": the sender's clock.
    pub estampille: Stamp, // [numbers]
    /// "Sender".
    pub emetteur: SiteId, // [numbers]
}
// ANCHOR_END: messages

impl fmt::Display for MsgType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Requete => "REQUETE",
            Self::Quittance => "QUITTANCE",
            Self::Libere => "LIBERE",
        })
    }
}
