//! The ways to fail that a single state shows.

use std::fmt;

use super::{Host, Steps};
use crate::protocol::SiteId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// These two are inside at once.
    Violation(SiteId, SiteId),
    /// This site waits, and only a new request could change anything.
    Deadlock(SiteId),
    /// The same for a site that has entered, and has lost its grant.
    Trapped(SiteId),
}

impl Failure {
    /// Judges sites 1 to N. `quiet` says that no message is in flight.
    pub fn among<'a, R: Steps + 'a>(
        hosts: impl Iterator<Item = &'a Host<R>> + Clone,
        quiet: bool,
    ) -> Option<Self> {
        let mut inside = sites_where(hosts.clone(), |host| host.inside);
        if let (Some(first), Some(second)) = (inside.next(), inside.next()) {
            return Some(Self::Violation(first, second));
        }
        let site = stuck(hosts.clone(), quiet).next()?;
        let inside = sites_where(hosts, |host| host.inside).next();
        Some(inside.map_or(Self::Deadlock(site), Self::Trapped))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Violation(..) => "violation",
            Self::Deadlock(_) | Self::Trapped(_) => "deadlock",
        }
    }
}

/// The sites that wait, if only a new request could change anything.
pub fn stuck<'a, R: Steps + 'a>(
    hosts: impl Iterator<Item = &'a Host<R>> + Clone,
    quiet: bool,
) -> impl Iterator<Item = SiteId> {
    let is_still = quiet && !hosts.clone().any(|host| host.rules.is_granted());
    sites_where(hosts, move |host| is_still && host.asking)
}

fn sites_where<'a, R: 'a>(
    hosts: impl Iterator<Item = &'a Host<R>>,
    test: impl Fn(&Host<R>) -> bool,
) -> impl Iterator<Item = SiteId> {
    (1..).zip(hosts).filter(move |(_, host)| test(host)).map(|(site, _)| site)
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
            Self::Trapped(site) => write!(
                f,
                "site {site} must stay granted until `fin`, but is inside with \
                 no grant, and cannot leave"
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
