//! Waits until there is a link each way with every other site.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use crossbeam_channel::Receiver;

use super::hello::Hello;
use super::line::Line;
use super::outgoing::{Outgoing, close_all};
use super::{Failure, News, Plan};
use crate::protocol::SiteId;

/// Strangers cannot fill the screen, nor an early site the memory.
const MAX_COMPLAINTS: usize = 100;
const MAX_EARLY: usize = 100_000;

pub type Links = BTreeMap<SiteId, Outgoing>;

/// Returns the links to the others, and what those that began before us have
/// said. `tell` gets a sentence whenever there is something to say.
pub fn gather(
    plan: &Plan,
    news: &Receiver<News>,
    tell: &mut dyn FnMut(&str),
) -> Result<(Links, Vec<News>), Failure> {
    let mut roll = Roll::default();
    if let Err(failure) = roll.fill(plan, news, tell) {
        let links = roll.callers.iter().map(|(_, link)| link);
        close_all(links, failure.farewell(), plan.limits.silence);
        return Err(failure);
    }
    let link = |j| Some((j, roll.link_to(j)?.clone()));
    Ok((plan.others().filter_map(link).collect(), roll.early))
}

#[derive(Default)]
struct Roll {
    /// The token of the process at each site's address.
    tokens: BTreeMap<SiteId, u64>,
    callers: Vec<(Hello, Outgoing)>,
    /// The latest reason why a site is not here.
    reasons: BTreeMap<SiteId, String>,
    early: Vec<News>,
}

impl Roll {
    fn fill(
        &mut self,
        plan: &Plan,
        news: &Receiver<News>,
        tell: &mut dyn FnMut(&str),
    ) -> Result<(), Failure> {
        let start = Instant::now();
        let (mut announced, mut complaints) = (0, BTreeSet::new());
        loop {
            let is_missing = |&j: &SiteId| self.link_to(j).is_none();
            let missing: Vec<_> = plan.others().filter(is_missing).collect();
            if missing.is_empty() {
                return Ok(());
            }
            if missing.len() != announced {
                announced = missing.len();
                let at = |j| format!("site {j} at {}", plan.peers[j - 1]);
                let sites: Vec<_> = missing.iter().copied().map(at).collect();
                tell(&format!("waiting for {}", sites.join(", ")));
            }
            let left = plan.limits.wait.saturating_sub(start.elapsed());
            let item = match news.recv_timeout(left) {
                // With news always at hand, it would never time out.
                Ok(item) if !left.is_zero() => item,
                _ => return Err(self.give_up(plan, &missing)),
            };
            if let Some(complaint) = self.take(item, plan)?
                && complaints.len() < MAX_COMPLAINTS
                && complaints.insert(complaint.clone())
            {
                tell(&complaint);
            }
        }
    }

    /// A caller is site `j` if it has the token that `j`'s address gave.
    fn link_to(&self, j: SiteId) -> Option<&Outgoing> {
        let token = *self.tokens.get(&j)?;
        self.callers.iter().find_map(|(hello, link)| {
            (hello.site == j && hello.token == token).then_some(link)
        })
    }

    /// Returns a complaint, if the user should hear one. A disagreement stops
    /// nobody: neither end can know which of them is wrong.
    fn take(
        &mut self,
        item: News,
        plan: &Plan,
    ) -> Result<Option<String>, Failure> {
        match item {
            News::Answered(j, token) => {
                self.tokens.insert(j, token);
                let why = "it answers, but has not called this site; is a \
                    firewall in the way?";
                self.reasons.insert(j, why.to_owned());
            }
            News::Called(hello, link) => self.callers.push((hello, link)),
            // A disagreement says more than the silence that follows it.
            News::Unreachable(j, why) => {
                self.reasons.entry(j).or_insert(why);
            }
            News::Disagrees(j, why) => {
                let at = &plan.peers[j - 1];
                let complaint = format!("no link with {at}: {why}");
                self.reasons.insert(j, why);
                return Ok(Some(complaint));
            }
            News::TurnedAway(who) => {
                return Ok(Some(format!("turned away {who}")));
            }
            News::Said(_, Line::Alive) => {}
            News::Said(j, _) if self.early.len() == MAX_EARLY => {
                return Err(Failure::Lost(j, "it sends without end".into()));
            }
            News::Said(j, line) => {
                Failure::heed(line, j, plan.me)?;
                self.early.push(item);
            }
            News::Ended(j, why) => {
                return Err(Failure::Lost(j, why.to_string()));
            }
        }
        Ok(None)
    }

    fn give_up(&self, plan: &Plan, missing: &[SiteId]) -> Failure {
        let mut text = format!(" after {} s", plan.limits.wait.as_secs_f64());
        for j in missing {
            let why = self.reasons.get(j).map_or("no answer", String::as_str);
            text += &format!("\n  site {j} at {}: {why}", plan.peers[j - 1]);
        }
        Failure::Absent(missing[0], text)
    }
}
