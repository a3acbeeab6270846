//! How long to wait for another process.

use std::env;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// The tests set this, so that a busy machine cannot pass for a silent peer or
/// program.
pub static IS_PATIENT: LazyLock<AtomicBool> =
    LazyLock::new(|| env::var_os("LAMPORT_PATIENT").is_some().into());

pub fn limit(usual: Duration) -> Duration {
    if IS_PATIENT.load(Relaxed) { Duration::from_secs(3600) } else { usual }
}
