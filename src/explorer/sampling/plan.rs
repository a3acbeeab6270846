//! Which samples go with each batch of the search.

use std::collections::{BTreeMap, HashSet};

use super::Sample;
use crate::explorer::workers::BATCH;
use crate::rendezvous::control::protocol::*;

/// A search that has had more runs than this gets random ones beside it, with one
/// batch in so many.
const SMALL_SEARCH: usize = 1000;
const LARGE_SEARCH_BATCHES: usize = 24;

/// The same for a program that may never end.
const ENDLESS_BATCHES: usize = 8;

/// How many random steps its short samples begin with.
const SHORT_STARTS: [usize; 4] = [10, 20, 40, 80];

pub struct Plan {
    max_steps: usize,
    batches: usize,
    seeds: u64,
    /// How runs of the search began that might lead to a suspect, by how many
    /// tasks could still move at their ends. The fewer, the likelier.
    leads: BTreeMap<usize, Vec<Setup>>,
    /// Where those tasks stood. A second run that ends so is no new lead.
    lead_ends: HashSet<Vec<(Step, Action)>>,
    has_played_default: bool,
}

impl Plan {
    pub fn new(max_steps: usize) -> Self {
        Self {
            max_steps,
            batches: 0,
            seeds: 0,
            leads: BTreeMap::new(),
            lead_ends: HashSet::new(),
            has_played_default: false,
        }
    }

    /// A run of the search has been cut, or has left these steps untaken.
    pub fn add_lead(&mut self, run: &Setup, too_deep: &[Offer]) {
        let end = too_deep.iter().map(|it| (it.step, it.action)).collect();
        if self.lead_ends.insert(end) {
            let mut lead = run.clone();
            lead.shortcuts.holds_calls_back = false;
            lead.prefix.truncate(self.max_steps / 2);
            self.leads.entry(too_deep.len()).or_default().push(lead);
        }
    }

    /// The search goes deeper, so the same ends may now hide something new.
    pub fn forget_ends(&mut self) {
        self.lead_ends.clear();
    }

    /// For a program whose runs have all ended. If `is_all_that_is_left`, the
    /// search can show no more, or cannot vary the program's seeds.
    pub fn for_ending(
        &mut self,
        shortcuts: &Shortcuts,
        runs: usize,
        is_all_that_is_left: bool,
    ) -> Vec<Sample> {
        self.batches += 1;
        let is_their_turn = runs > SMALL_SEARCH
            && self.batches.is_multiple_of(LARGE_SEARCH_BATCHES);
        let count =
            if is_their_turn || is_all_that_is_left { BATCH } else { 0 };
        (0..count)
            .map(|_| self.random(shortcuts, self.max_steps, true))
            .collect()
    }

    /// For a program that may never end. Short starts come first, since a suspect
    /// that is found by one is the quickest to explain.
    pub fn for_endless(
        &mut self,
        shortcuts: &Shortcuts,
        is_search_over: bool,
    ) -> Vec<Sample> {
        let mut samples = vec![];
        if !self.has_played_default {
            self.has_played_default = true;
            self.batches = 0;
            samples.push(Sample {
                setup: Setup::default(),
                random_steps: 0,
                is_long: true,
            });
        }
        if let Some(setup) = self.likeliest_lead() {
            samples.push(Sample { setup, random_steps: 0, is_long: false });
        }
        if self.batches.is_multiple_of(ENDLESS_BATCHES) || is_search_over {
            for steps in SHORT_STARTS {
                samples.push(self.random(
                    shortcuts,
                    steps.min(self.max_steps / 4),
                    false,
                ));
            }
            if self.batches >= ENDLESS_BATCHES {
                // They stop choosing at random early, since suspects are judged on
                // the second half of a run.
                samples.push(self.random(shortcuts, self.max_steps / 20, true));
                samples.push(self.random(shortcuts, self.max_steps / 4, true));
            }
        }
        self.batches += 1;
        samples
    }

    fn likeliest_lead(&mut self) -> Option<Setup> {
        self.leads.retain(|_, leads| !leads.is_empty());
        self.leads.values_mut().next()?.pop()
    }

    fn random(
        &mut self,
        shortcuts: &Shortcuts,
        random_steps: usize,
        is_long: bool,
    ) -> Sample {
        self.seeds += 1;
        // Calls are queued for real, so that a caller who starves shows as queued.
        let shortcuts =
            Shortcuts { holds_calls_back: false, ..shortcuts.clone() };
        let setup = Setup { seed: self.seeds, shortcuts, ..Setup::default() };
        Sample { setup, random_steps, is_long }
    }
}
