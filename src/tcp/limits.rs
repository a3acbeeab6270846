//! How long a site waits for the others.

use std::time::Duration;

/// The time limits of one site, for [`join_with`](super::join_with). The sites
/// of a network need not agree on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How long to wait for the other sites to come. The default is 60 s.
    pub wait: Duration,
    /// A peer that says nothing for so long is lost. An idle one speaks every
    /// second, so this is at least 2 s. The default is 10 s.
    pub silence: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { wait: Duration::from_secs(60), silence: Duration::from_secs(10) }
    }
}
