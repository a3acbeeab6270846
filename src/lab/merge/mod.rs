//! From the sites' logs to one scenario.

mod log;
mod merger;
mod record;
mod run;

use std::iter::successors;

pub use log::{Log, MAX_LOG_BYTES};
pub use merger::Merger;
pub use record::Record;
use run::{Place, Run, is_free_run, places};

use crate::lab::scenario::Scenario;
use crate::lab::world::World;
use crate::protocol::SiteId;

/// The title by which `replay` knows that the built-in rules may not fit.
pub const OF_PROGRAMS: &str =
    "A run with programs among its sites, merged from its logs.";

const OTHER_RUN: &str = "are these the logs of different runs?";

/// Also returns a note on each thing that it had to leave out.
pub fn merge(logs: &[Log]) -> Result<(Scenario, Vec<String>), String> {
    let mut run = Run::of(logs)?;
    let order = match logs {
        [log] if is_free_run(logs) => run.follow(log)?,
        _ => run.weave()?,
    };
    let title = if run.is_built_in() {
        run.compare_with_rules(&order)?;
        "A run, merged from its logs."
    } else {
        OF_PROGRAMS
    };
    let steps = order.iter().map(|place| place.step()).collect();
    Ok((Scenario::new(title, run.sites.len(), None, steps), run.notes))
}

impl<'a> Run<'a> {
    /// The first step of `site` that the merger still holds.
    fn next_of(&self, site: SiteId) -> Place<'a> {
        let own = &self.sites[site - 1];
        own[own.len() - self.merger.waiting(site).len()]
    }

    /// A free run's log has its order already.
    fn follow(&mut self, log: &'a Log) -> Result<Vec<Place<'a>>, String> {
        for place in places(log) {
            if let Some(from) = self.merger.awaited_by(place.site()) {
                let cause = format!("site {from} has not sent this message");
                return Err(place.blame(cause));
            }
            self.merger.pop_from(place.site()).map_err(|e| place.blame(e))?;
        }
        Ok(places(log).collect())
    }

    fn weave(&mut self) -> Result<Vec<Place<'a>>, String> {
        let mut unplaced: Vec<_> =
            self.sites.iter().map(|own| own.iter().copied()).collect();
        let mut order = vec![];
        while let Some(event) = self.merger.pop(true).map_err(|mismatch| {
            let cause = format!("{mismatch}; {OTHER_RUN}");
            self.next_of(mismatch.site).blame(cause)
        })? {
            order.extend(unplaced[event.site.me - 1].next());
        }
        for site in 1..=self.sites.len() {
            self.notes.extend(self.why_left_out(site)?);
        }
        Ok(order)
    }

    /// A site's steps may wait for a log that ends early, but in one run they
    /// cannot wait for each other in a circle.
    fn why_left_out(&self, site: SiteId) -> Result<Option<String>, String> {
        let awaited = |&site: &SiteId| self.merger.awaited_by(site);
        let chain = successors(awaited(&site), awaited).take(self.sites.len());
        let Some(last) = chain.last() else { return Ok(None) };
        if awaited(&last).is_some() {
            return Err(self.next_of(last).blame(format!(
                "in no order is this message sent before it is received; \
                 {OTHER_RUN}"
            )));
        }
        Ok(Some(self.next_of(site).blame(format!(
            "the steps from here on ({} of {}) are left out: they follow from \
             a message of site {last}, whose log ends before it is sent",
            self.merger.waiting(site).len(),
            self.sites[site - 1].len()
        ))))
    }

    fn is_built_in(&self) -> bool {
        let mut places = self.sites.iter().flatten();
        places.all(|place| place.record.variables.is_some())
    }

    /// A log does not name a fault, so its scenario would tell another story.
    fn compare_with_rules(&self, order: &[Place]) -> Result<(), String> {
        let mut world = World::start(self.sites.len(), None);
        for place in order {
            let Record { event, variables, .. } = place.record;
            let taken = world.take(place.step()).ok();
            let site = world.host(place.site()).rules.as_ref();
            if taken != Some((event.entry, event.sent.clone()))
                || Some(site) != variables.as_ref()
            {
                return Err(place.blame(
                    "the built-in rules do not take this step; was the log \
                     edited, or is it the replay of a fault?",
                ));
            }
        }
        Ok(())
    }
}
