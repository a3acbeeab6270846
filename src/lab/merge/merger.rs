//! Puts the sites' steps in one order: each site's in its own order, and every
//! message sent before it is received.

use std::collections::VecDeque;

use crate::lab::trace::{Event, Shown};
use crate::lab::world::{Entry, Links, Pick};
use crate::protocol::{Message, SiteId};

pub struct Merger<S> {
    /// Each site's steps that have no place yet.
    waiting: Vec<VecDeque<Event<S>>>,
    links: Links,
    /// The sites take turns, so that none runs far ahead in a diagram.
    last: SiteId,
}

/// A site's next step receives something else than its link holds.
#[derive(Debug, thiserror::Error)]
#[error(
    "site {site} receives {} {} from site {}, which sent it {} {}",
    .received.msg_type, .received.estampille, .received.emetteur,
    .sent.msg_type, .sent.estampille
)]
pub struct Mismatch {
    pub site: SiteId,
    received: Message,
    sent: Message,
}

impl<S: Shown> Merger<S> {
    pub fn new(sites: usize) -> Self {
        let waiting = vec![VecDeque::new(); sites];
        Self { waiting, links: Links::new(sites), last: 0 }
    }

    pub fn push(&mut self, event: Event<S>) {
        self.waiting[event.site.me() - 1].push_back(event);
    }

    pub fn waiting(&self, site: SiteId) -> &VecDeque<Event<S>> {
        &self.waiting[site - 1]
    }

    /// The site whose message the next step of `site` needs, if not yet sent.
    pub(super) fn awaited_by(&self, site: SiteId) -> Option<SiteId> {
        let Entry::Recoit(message) = self.waiting(site).front()?.entry else {
            return None;
        };
        let from = message.emetteur;
        self.links.between(from, site).is_empty().then_some(from)
    }

    /// The next step of the schedule, if one is ready.
    ///
    /// A `fin` comes only if `may_leave`, and when nothing else can. So if no
    /// message keeps two users' turns apart, the schedule has both inside,
    /// and a lucky order cannot hide the violation.
    pub fn pop(
        &mut self,
        may_leave: bool,
    ) -> Result<Option<Event<S>>, Mismatch> {
        let ready = |leaving: bool| {
            let n = self.waiting.len();
            (self.last + 1..=n).chain(1..=self.last).find(|&site| {
                let next = self.waiting(site).front();
                next.is_some_and(|next| (next.entry == Entry::Fin) == leaving)
                    && self.awaited_by(site).is_none()
            })
        };
        let site = ready(false).or_else(|| ready(true).filter(|_| may_leave));
        site.map(|site| self.pop_from(site)).transpose()
    }

    /// Places the next step of `site`, which must be ready.
    pub(super) fn pop_from(
        &mut self,
        site: SiteId,
    ) -> Result<Event<S>, Mismatch> {
        if let Entry::Recoit(received) = self.waiting(site)[0].entry {
            let oldest = Pick { from: received.emetteur, skip: 0 };
            let sent = self.links.take(oldest, site);
            if sent != received {
                return Err(Mismatch { site, received, sent });
            }
        }
        let event = self.waiting[site - 1].pop_front().expect("a step");
        self.links.post(site, &event.sent);
        self.last = site;
        Ok(event)
    }
}
