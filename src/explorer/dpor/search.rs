//! Plays the search's runs, a batch at a time.
//!
//! The size of a batch does not depend on the machine, and its runs are read in
//! order. So the same program always gets the same runs.

use std::mem::take;

use super::bounds::{Bounds, BoundsMet};
use super::branch::Branch;
use super::probe::{Probe, Probes};
use super::tree::Tree;
use crate::explorer::execution::*;
use crate::explorer::workers::{BATCH, Workers};
use crate::rendezvous::control::protocol::{Offer, Setup, Step};

pub struct Search {
    pub bounds: Bounds,
    pub findings: Findings,
    /// How many schedules that differ it has followed to their end.
    pub schedules: usize,
    pub bounds_met: BoundsMet,
    /// A task that was still giving up, again and again, when its probe ended.
    pub retrier: Option<String>,
    /// `None` before the first run.
    tree: Option<Tree>,
    probes: Probes,
    /// Schedules within the bounds may lie beyond where some run stopped.
    has_gaps: bool,
}

pub struct Batch {
    pub runs: Vec<Played>,
    /// They took shortcuts that have since been turned off. So if one is cut,
    /// that does not show that the program can run for ever.
    pub is_outdated: bool,
}

pub struct Played {
    pub run: Run,
    /// The steps that the depth kept it from taking at its end.
    pub too_deep: Vec<Offer>,
}

impl Search {
    pub fn new(bounds: Bounds, findings: Findings) -> Self {
        Self {
            bounds,
            findings,
            schedules: 0,
            bounds_met: BoundsMet::default(),
            retrier: None,
            tree: None,
            probes: Probes::default(),
            has_gaps: false,
        }
    }

    /// Begins again, to that depth.
    pub fn deepen(&mut self, depth: usize) {
        let bounds = Bounds { depth: Some(depth), ..self.bounds };
        let mut deeper = Self::new(bounds, self.findings.clone());
        // A search to a lesser depth has played its probes, which need no repeat.
        if self.bounds.depth.is_some() {
            deeper.probes = take(&mut self.probes);
            deeper.retrier = self.retrier.take();
        }
        *self = deeper;
    }

    /// Begins again if the run has a new finding. Returns whether it has.
    pub fn learn_from(&mut self, run: &Run) -> bool {
        let mut is_outdated = self.findings.add(&run.findings);
        if self.may_be_past_strict_bound(run) && !self.findings.must_queue_calls
        {
            self.findings.must_queue_calls = true;
            is_outdated = true;
        }
        if is_outdated {
            *self = Self::new(self.bounds, self.findings.clone());
        }
        is_outdated
    }

    /// Only an explicit bound has to be kept to. Real threads could make any run.
    fn may_be_past_strict_bound(&self, run: &Run) -> bool {
        self.bounds.is_strict && run.has_doubtful_time_out
    }

    /// The runs that it knows that it needs. Each may call for more.
    pub fn runs_left(&self) -> usize {
        self.tree.as_ref().map_or(1, Tree::steps_to_try) + self.probes.left()
    }

    pub fn is_complete(&self) -> bool {
        self.runs_left() == 0 && !self.has_gaps
    }

    pub fn play_batch(
        &mut self,
        workers: &mut Workers,
        limits: Limits,
    ) -> Result<Batch, Unfit> {
        // Probes go first, since what they find may outdate all the rest.
        let mut runs = match self.probes.left() {
            0 => self.play_branches(workers, limits)?,
            _ => self.play_probes(workers, limits)?,
        };
        let mut is_outdated = false;
        for Played { run, .. } in &runs {
            is_outdated |= self.learn_from(run);
        }
        runs.retain(|it| !self.may_be_past_strict_bound(&it.run));
        Ok(Batch { runs, is_outdated })
    }

    fn play_branches(
        &mut self,
        workers: &mut Workers,
        limits: Limits,
    ) -> Result<Vec<Played>, Unfit> {
        let (nodes, branches) = match &mut self.tree {
            Some(tree) => tree.branches(BATCH).into_iter().unzip(),
            None => (vec![], vec![Branch::default()]),
        };
        let (bounds, findings) = (self.bounds, &self.findings);
        let played = workers.map(branches, |launcher, branch: Branch| {
            let setup = setup(findings, branch.prefix());
            let mut execution = Execution::start(launcher, setup, limits)?;
            let growth = branch.play(&mut execution, bounds, findings)?;
            Ok((execution.finish()?, growth))
        })?;

        let mut runs = vec![];
        for (index, (run, growth)) in played.into_iter().enumerate() {
            self.tree.get_or_insert_default().grow(nodes.get(index), &growth);
            self.probes.add(growth.cutoffs, &run, bounds);
            self.bounds_met.add(growth.bounds_met);
            self.schedules += usize::from(run.ending == Some(Ending::Well));
            self.note_if_gap(&run, growth.all_poll);
            runs.push(Played { run, too_deep: growth.too_deep });
        }
        Ok(runs)
    }

    fn play_probes(
        &mut self,
        workers: &mut Workers,
        limits: Limits,
    ) -> Result<Vec<Played>, Unfit> {
        let probes = self.probes.take(BATCH);
        let (bounds, findings) = (self.bounds, &self.findings);
        let played = workers.map(probes, |launcher, probe: Probe| {
            let setup = setup(findings, probe.prefix.clone());
            let mut execution = Execution::start(launcher, setup, limits)?;
            let retrier = probe.play(&mut execution, bounds)?;
            Ok((execution.finish()?, retrier))
        })?;

        let mut runs = vec![];
        for (run, retrier) in played {
            self.retrier = self.retrier.take().or(retrier);
            self.note_if_gap(&run, true);
            runs.push(Played { run, too_deep: vec![] });
        }
        Ok(runs)
    }

    /// A search to a depth is one of a program that may never end. So there a run
    /// that has gone past the bounds may be cut, and nothing is missed.
    fn note_if_gap(&mut self, run: &Run, is_past_bounds: bool) {
        let may_be_cut = is_past_bounds && self.bounds.depth.is_some();
        self.has_gaps |= run.has_diverged
            || run.is_out_of_time()
            || run.is_cut() && !may_be_cut;
    }
}

fn setup(findings: &Findings, prefix: Vec<Step>) -> Setup {
    Setup { shortcuts: findings.shortcuts(), prefix, ..Setup::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut_by(cause: Cause) -> Run {
        let cut = Ending::Cut { steps: 1, cause, tasks: vec![] };
        Run { ending: Some(cut), ..Run::default() }
    }

    /// Whether a search is complete whose only run has been this one.
    fn is_complete(
        run: &Run,
        is_past_bounds: bool,
        depth: Option<usize>,
    ) -> bool {
        let bounds = Bounds {
            time_outs: 2,
            is_strict: false,
            depth,
            is_punctual: false,
        };
        let mut search = Search::new(bounds, Findings::default());
        search.tree = Some(Tree::default());
        search.note_if_gap(run, is_past_bounds);
        search.is_complete()
    }

    #[test]
    fn a_run_may_be_cut_only_past_the_bounds_of_a_search_to_a_depth() {
        let long = &cut_by(Cause::Steps);
        assert!(is_complete(long, true, Some(3)));
        assert!(!is_complete(long, false, Some(3)));
        assert!(!is_complete(long, true, None));
        assert!(!is_complete(&cut_by(Cause::Time), true, Some(3)));
    }

    #[test]
    fn a_run_that_goes_another_way_than_before_leaves_a_gap() {
        let mut run = Run { ending: Some(Ending::Well), ..Run::default() };
        assert!(is_complete(&run, false, None));
        run.has_diverged = true;
        assert!(!is_complete(&run, false, None));
    }
}
