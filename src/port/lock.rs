//! The three entries as a Rust programmer expects them: a lock and its guard.

use super::{Error, ExclusionMutuelle};

/// A stay in the critical section. Dropping it calls `fin`.
///
/// Nothing stops you from calling [`fin`](ExclusionMutuelle::fin) yourself
/// while a guard lives. Do not: another user may then get a second guard, and
/// dropping yours hangs, because its `fin` finds the site not granted.
#[derive(Debug)]
#[must_use = "dropping the guard leaves the critical section at once"]
// ANCHOR: lock
pub struct Guard<'a>(&'a ExclusionMutuelle);

impl ExclusionMutuelle {
    /// Calls `demande`, then `attente`. Not re-entrant.
    ///
    /// Leave by dropping the [`Guard`]. If you also call
    /// `fin`, two guards can be live, and the drop hangs.
    pub fn lock(&self) -> Result<Guard<'_>, Error> {
        self.demande()?;
        self.attente()?;
        Ok(Guard(self))
    }
}

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        // A site that has ended holds nothing.
        self.0.fin().ok();
    }
}
// ANCHOR_END: lock
