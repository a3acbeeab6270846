//! In a run that never ends, a *suspect* is a task that waits in a queue, or
//! polls, for the whole second half while others go on.
//!
//! That is evidence and no proof, since a task's variables cannot be seen. So
//! before a suspect is named, the run goes on for several times as long, and
//! whoever has slept through it is woken.

mod detect;
mod explain;

pub use detect::{confirm, find, stuck_in_stretch};
pub use explain::{Suspect, Suspicion, explain};
