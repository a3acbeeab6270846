//! A site as a program of its own, in any language. `docs/programs.md` has the
//! lines that it reads and writes.

mod answer;
mod learner;
mod live;
mod map;
mod session;
mod spot_check;
mod trouble;

use std::ffi::OsString;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use learner::{Learned, Learner};
pub use live::Live;
use session::Session;
pub use trouble::Trouble;

use crate::protocol::SiteId;

/// A command that plays a site. Clones share what went wrong.
#[derive(Clone)]
pub struct Program {
    /// The program, then its arguments.
    command: Vec<OsString>,
    /// How long it may take over one answer.
    wait: Duration,
    trouble: Arc<OnceLock<Trouble>>,
}

impl Program {
    pub const DEFAULT_WAIT: Duration = Duration::from_secs(5);

    pub fn new(command: Vec<OsString>, wait: Duration) -> Self {
        assert!(!command.is_empty(), "a command names a program");
        Self { command, wait, trouble: Arc::default() }
    }

    /// Starts a process as site `me` of `n`.
    pub fn site(&self, me: SiteId, n: usize) -> Result<Live, Trouble> {
        Live::start(self, me, n)
    }

    /// Starts a process for each of sites 1 to `n`.
    pub fn sites(&self, n: usize) -> Result<Vec<Live>, Trouble> {
        (1..=n).map(|me| self.site(me, n)).collect()
    }

    /// The first thing that any of its processes did wrong. A step cannot fail,
    /// so ask this once the sites are dropped, before you believe a result.
    pub fn behaved(&self) -> Result<(), Trouble> {
        self.trouble.get().cloned().map_or(Ok(()), Err)
    }

    fn session(&self, me: SiteId) -> Result<Session, Trouble> {
        Session::start(&self.command, self.wait)
            .map_err(|fault| Trouble(format!("site {me}: the program {fault}")))
    }

    fn note(&self, trouble: Trouble) {
        self.trouble.set(trouble).ok();
    }
}
