//! How long to wait for another process.

use std::env;
use std::time::Duration;

/// `usual`, or an hour if `LAMPORT_PATIENT` is set. The tests set it, so that a
/// busy machine cannot pass for a silent peer or program.
pub fn limit(usual: Duration) -> Duration {
    let an_hour = Duration::from_secs(3600);
    env::var_os("LAMPORT_PATIENT").map_or(usual, |_| an_hour)
}
