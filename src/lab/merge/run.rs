//! Finds each site's steps among the logs.

use std::cmp::Reverse;
use std::fmt::Display;

use super::{Log, Merger, OTHER_RUN, Record};
use crate::lab::trace::Said;
use crate::lab::world::{Pick, Step};
use crate::protocol::SiteId;

/// A step, and where it was read.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    log: &'a Log,
    line: usize,
    pub record: &'a Record,
}

impl Place<'_> {
    pub fn site(self) -> SiteId {
        self.record.event.site.me
    }

    pub fn step(self) -> Step {
        let entry = self.record.event.entry;
        let entry = entry.map(|m| Pick { from: m.emetteur, skip: 0 });
        Step { site: self.site(), entry }
    }

    pub fn blame(self, cause: impl Display) -> String {
        self.log.at(self.line, cause)
    }
}

pub fn places(log: &Log) -> impl Iterator<Item = Place<'_>> {
    log.steps.iter().map(move |&(line, ref record)| Place { log, line, record })
}

pub struct Run<'a> {
    /// Each site's steps, site 1's first.
    pub sites: Vec<Vec<Place<'a>>>,
    pub merger: Merger<Said>,
    pub notes: Vec<String>,
}

impl<'a> Run<'a> {
    /// Sorts the steps by site, and refuses logs that cannot be one run's.
    pub fn of(logs: &'a [Log]) -> Result<Self, String> {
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
}

pub fn is_free_run(logs: &[Log]) -> bool {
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
