//! What all the schedules of a world come to.

use std::fmt;

use super::Step;
use crate::protocol::SiteId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Ok,
    /// A shortest schedule that fails.
    Failed(Vec<Step>),
    /// No state fails, but a site waits in vain.
    Livelock(Livelock),
    /// There are too many states.
    Inconclusive,
}

/// A site has a request open, and no schedule gets it granted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Livelock {
    pub site: SiteId,
    /// It has entered, so what it cannot do is leave.
    pub inside: bool,
    /// A shortest run to the point of no return, then on and once round a loop.
    pub steps: Vec<Step>,
    /// How many steps come before that point, and how many before the loop.
    pub no_return: usize,
    pub loop_start: usize,
}

impl fmt::Display for Livelock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { site, no_return, .. } = self;
        let (first, last) = (self.loop_start + 1, self.steps.len());
        let plight = if self.inside {
            "must stay granted until `fin`, but is inside with no grant, and no \
             schedule lets it leave"
        } else {
            "waits, and no schedule lets it enter"
        };
        write!(
            f,
            "livelock at step {no_return}: site {site} {plight}. Messages keep \
             moving, as steps {first} to {last} can repeat for ever"
        )
    }
}
