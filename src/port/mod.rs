//! Ada's tasks as threads.

mod entry;
mod exclusion_mutuelle;
mod lock;
mod network;
mod resource;
mod tache_usager;

pub use entry::{Call, call};
pub use exclusion_mutuelle::{ExclusionMutuelle, spawn};
pub use lock::Guard;
pub use network::Network;
pub use resource::Resource;
pub use tache_usager::tache_usager;

use crate::protocol::SiteId;

/// Why a call or a run did not go through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The site called has ended. Ada raises `Tasking_Error` here.
    #[error("the site has ended")]
    Ended,
    /// This site's thread panicked, which ended the whole network.
    #[error("site {0} panicked")]
    Panicked(SiteId),
}
