//! What a trace shows of a site.

use crate::lab::world::{Outbox, Steps};
use crate::protocol::{Rules, Site, SiteId};

/// A site after a step: the listing's variables, or a program's own words.
pub trait Shown: Clone + Send + 'static {
    const IS_PROGRAM: bool;
    fn me(&self) -> SiteId;
    fn granted(&self) -> bool;
    fn variables(&self) -> Option<&Site> {
        None
    }
    /// A program's `state` line.
    fn state(&self) -> Option<&str> {
        None
    }
}

impl Shown for Site {
    const IS_PROGRAM: bool = false;

    fn me(&self) -> SiteId {
        self.me
    }

    fn granted(&self) -> bool {
        self.sc_accorde
    }

    fn variables(&self) -> Option<&Site> {
        Some(self)
    }
}

/// A program's site in a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Said {
    pub me: SiteId,
    pub granted: bool,
    pub state: Option<String>,
}

impl Shown for Said {
    const IS_PROGRAM: bool = true;

    fn me(&self) -> SiteId {
        self.me
    }

    fn granted(&self) -> bool {
        self.granted
    }

    fn state(&self) -> Option<&str> {
        self.state.as_deref()
    }
}

/// A site that can be traced.
pub trait Observed: Steps {
    type Shown: Shown;
    fn shown(&self) -> Self::Shown;
    /// Room for what it sends on `attente`, if it can send there.
    fn unsent(&mut self) -> Option<&mut Outbox> {
        None
    }
}

impl<R: Rules + AsRef<Site>> Observed for R {
    type Shown = Site;

    fn shown(&self) -> Site {
        self.as_ref().clone()
    }
}

/// Lets a plain site be traced, like a faulty one.
#[doc(hidden)]
impl AsRef<Self> for Site {
    fn as_ref(&self) -> &Self {
        self
    }
}
