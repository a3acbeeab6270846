//! Says what a long build is doing, and ends it tidily on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Turns Ctrl-C into an error, on whose way out each temporary folder is
/// dropped. The program that the build is waiting for gets Ctrl-C too.
pub fn catch_ctrl_c() -> Result<()> {
    Ok(ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))?)
}

pub fn uninterrupted() -> Result<()> {
    ensure!(!INTERRUPTED.load(Relaxed), "interrupted");
    Ok(())
}

pub fn begin(stage: &str) -> Result<()> {
    uninterrupted()?;
    eprintln!("{stage}");
    Ok(())
}
