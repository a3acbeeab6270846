//! The two ways to fail.

use std::fmt;

use super::{Host, Steps};
use crate::protocol::SiteId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// These two are inside at once.
    Violation(SiteId, SiteId),
    /// This site waits, and only a new request could change anything.
    Deadlock(SiteId),
}

impl Failure {
    /// Judges sites 1 to N. `quiet` says that no message is in flight.
    pub fn among<'a, R: Steps + 'a>(
        hosts: impl Iterator<Item = &'a Host<R>> + Clone,
        quiet: bool,
    ) -> Option<Self> {
        let sites_where = |test: fn(&Host<R>) -> bool| {
            let numbered = (1..).zip(hosts.clone());
            numbered.filter(move |(_, host)| test(host)).map(|(site, _)| site)
        };
        let mut inside = sites_where(|host| host.inside);
        if let (Some(first), Some(second)) = (inside.next(), inside.next()) {
            return Some(Self::Violation(first, second));
        }
        let mut granted = sites_where(|host| host.rules.is_granted());
        if quiet && granted.next().is_none() {
            return sites_where(|host| host.asking).next().map(Self::Deadlock);
        }
        None
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Violation(..) => "violation",
            Self::Deadlock(_) => "deadlock",
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Violation(first, second) => write!(
                f,
                "sites {first} and {second} are inside the critical section \
                 at once"
            ),
            Self::Deadlock(site) => write!(
                f,
                "site {site} has a request open, no site is granted and no \
                 message is in flight"
            ),
        }
    }
}

/// The first failure of a run, and the number of its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict(pub Option<(usize, Failure)>);

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            None => f.write_str("ok: never two sites inside, and no deadlock"),
            Some((step, failure)) => {
                write!(f, "{} at step {step}: {failure}", failure.name())
            }
        }
    }
}
