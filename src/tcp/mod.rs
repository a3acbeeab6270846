//! Sites as processes, with TCP for links. `docs/network.md` has the lines
//! that they exchange.
//!
//! It is the port's select loop with another `sent`. It needs none of the
//! crates that `lab` does, so [`join`] comes with every build.

mod carrier;
mod failure;
mod gather;
mod hello;
mod incoming;
mod limits;
mod line;
mod member;
mod node;
mod outgoing;
mod plan;
mod reader;
mod watched;

pub use failure::Failure;
pub use limits::Limits;
pub use member::{Member, join, join_with};
pub use node::Node;
pub use plan::Plan;

use crate::protocol::SiteId;

/// What the connections' threads tell the site that they serve.
enum News {
    /// The process at this site's address has greeted us, with this token.
    Answered(SiteId, u64),
    /// Why this site's address gives no link so far.
    Unreachable(SiteId, String),
    /// The same, when somebody has to change a command line.
    Disagrees(SiteId, String),
    /// A caller of our group wants what we send to the site it claims to be.
    Called(hello::Hello, outgoing::Outgoing),
    /// We hung up on a caller, for this reason.
    TurnedAway(String),
    Said(SiteId, line::Line),
    /// The link from this site is over, for this reason.
    Ended(SiteId, line::Unread),
}
