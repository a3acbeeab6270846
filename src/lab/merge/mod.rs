//! From the sites' logs to one scenario.

mod log;
mod merger;
mod record;

use std::cmp::Reverse;
use std::iter::successors;

pub use log::{Log, MAX_LOG_BYTES};
pub use merger::Merger;
pub use record::Record;

use crate::lab::program::Said;
use crate::lab::scenario::Scenario;
use crate::lab::world::{Pick, Step, World};
use crate::protocol::SiteId;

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
        "A run of programs, merged from its logs. Replay it with --program."
    };
    let steps = order.iter().map(|place| place.step()).collect();
    Ok((Scenario::new(title, run.sites.len(), None, steps), run.notes))
}

/// A step, and where it was read.
#[derive(Clone, Copy)]
struct Place<'a> {
    log: &'a Log,
    line: usize,
    record: &'a Record,
}

impl Place<'_> {
    fn site(self) -> SiteId {
        self.record.event.site.me
    }

    fn step(self) -> Step {
        let entry = self.record.event.entry;
        let entry = entry.map(|m| Pick { from: m.emetteur, skip: 0 });
        Step { site: self.site(), entry }
    }

    fn blame(self, cause: impl std::fmt::Display) -> String {
        self.log.at(self.line, cause)
    }
}

fn places(log: &Log) -> impl Iterator<Item = Place<'_>> {
    log.steps.iter().map(move |&(line, ref record)| Place { log, line, record })
}

struct Run<'a> {
    /// Each site's steps, site 1's first.
    sites: Vec<Vec<Place<'a>>>,
    merger: Merger<Said>,
    notes: Vec<String>,
}

impl<'a> Run<'a> {
    /// Sorts the steps by site, and refuses logs that cannot be one run's.
    fn of(logs: &'a [Log]) -> Result<Self, String> {
        let (n, witness) = count_sites(logs)?;
        let mut run = Self {
            sites: vec![vec![]; n],
            merger: Merger::new(n),
            notes: vec![],
        };
        for place in logs.iter().flat_map(places) {
            let own = &mut run.sites[place.site() - 1];
            if let Some(first) = own.first()
                && !std::ptr::eq(first.log, place.log)
            {
                return Err(place.blame(format!(
                    "site {} already has a log, {}; give one log for each \
                     site, or the log of a free run alone",
                    place.site(),
                    first.log.name
                )));
            }
            own.push(place);
            run.merger.push(place.record.event.clone());
        }
        for log in logs {
            let cut = "this last line is cut short, and is left out";
            run.notes.extend(log.cut_line.map(|line| log.at(line, cut)));
        }

        // A site that was lost before its first step leaves an empty log.
        let mut empty = logs.iter().filter(|log| log.steps.is_empty());
        let silent = (1..=n).filter(|site| run.sites[site - 1].is_empty());
        for site in silent.filter(|_| !is_free_run(logs)) {
            let Some(Log { name, .. }) = empty.next() else {
                return Err(witness.blame(format!(
                    "this run has {n} sites, and the log of site {site} is \
                     missing; if that log is lost, give an empty file for it"
                )));
            };
            let note =
                format!("{name} has no steps; it stands for site {site}");
            run.notes.push(note);
        }
        let spare = empty.map(|log| format!("{} has no steps", log.name));
        run.notes.extend(spare);
        Ok(run)
    }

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

fn is_free_run(logs: &[Log]) -> bool {
    let [log] = logs else { return false };
    places(log).any(|place| place.site() != log.steps[0].1.event.site.me)
}

/// How many sites the run has, and a step that shows it. A program's log has
/// no `file`, so there only the sites that it names can tell.
fn count_sites(logs: &[Log]) -> Result<(usize, Place<'_>), String> {
    let all = || logs.iter().flat_map(places);
    let slots = |place: Place| {
        place.record.variables.as_ref().map(|site| site.file.slots().len())
    };
    let at_least = |place: Place| {
        slots(place).or(place.record.sites_named().max()).expect("a site")
    };
    let Some(witness) = all().min_by_key(|&place| Reverse(at_least(place)))
    else {
        let names: Vec<_> = logs.iter().map(|log| &*log.name).collect();
        return Err(format!("{}: there is no step to merge", names.join(", ")));
    };
    let n = at_least(witness);
    match all().find(|&place| slots(place).is_some_and(|slots| slots != n)) {
        None => Ok((n, witness)),
        Some(place) => Err(place.blame(format!(
            "this run has {} sites, and that of {} has {n}; {OTHER_RUN}",
            at_least(place),
            witness.log.name
        ))),
    }
}
