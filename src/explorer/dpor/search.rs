//! Plays the search's runs, a batch at a time.
//!
//! The size of a batch does not depend on the machine, and its runs are read in
//! order. So the same program always gets the same runs.

use std::collections::HashSet;

use super::bounds::{Bounds, Cuts};
use super::branch::{Branch, Growth};
use super::probe::Probe;
use super::tree::Tree;
use super::vector_clock::VectorClock;
use crate::explorer::execution::*;
use crate::explorer::strategy::{Fair, Retrying, Strategy};
use crate::explorer::workers::{BATCH, Workers};
use crate::rendezvous::control::protocol::{Action, Offer, Setup, Step};
use crate::rendezvous::ids::TaskId;

/// How often a probe tries. The first for each task and action may use half of a run.
const TRIES: usize = 128;

pub struct Search {
    pub bounds: Bounds,
    pub findings: Findings,
    /// How many schedules that differ it has followed to their end.
    pub schedules: usize,
    pub cuts: Cuts,
    /// A task that was still giving up, again and again, when its probe ended.
    pub retrier: Option<String>,
    /// `None` before the first run.
    tree: Option<Tree>,
    /// A run has gone another way than before, or has been cut.
    has_gaps: bool,
    probes: Vec<(Vec<Step>, Retrying)>,
    probed: HashSet<(TaskId, Action, Option<VectorClock>)>,
}

/// A run of the search.
pub struct Searched {
    pub run: Run,
    /// It took shortcuts that have since been turned off. So if it is cut, that
    /// does not show that the program can run for ever.
    pub is_outdated: bool,
    /// The steps before which tasks stood at the end, for having gone deep enough.
    pub too_deep: Vec<Offer>,
}

impl Search {
    pub fn new(bounds: Bounds, findings: Findings) -> Self {
        Self {
            bounds,
            findings,
            schedules: 0,
            cuts: Cuts::default(),
            retrier: None,
            tree: None,
            has_gaps: false,
            probes: vec![],
            probed: HashSet::new(),
        }
    }

    /// Begins again, to that depth.
    pub fn deepen(&mut self, depth: usize) {
        let bounds = Bounds { depth: Some(depth), ..self.bounds };
        let probed = std::mem::take(&mut self.probed);
        *self = Self { probed, ..Self::new(bounds, self.findings.clone()) };
    }

    /// Begins again if the run has shown that a shortcut was not safe. Returns
    /// whether it has.
    pub fn learn_from(&mut self, run: &Run) -> bool {
        let is_outdated = self.findings.add(&run.findings);
        if is_outdated {
            *self = Self::new(self.bounds, self.findings.clone());
        }
        is_outdated
    }

    /// The runs that it knows that it needs. Each may call for more.
    pub fn runs_left(&self) -> usize {
        self.tree.as_ref().map_or(1, Tree::steps_to_try) + self.probes.len()
    }

    pub fn is_complete(&self) -> bool {
        self.runs_left() == 0 && !self.has_gaps
    }

    pub fn batch(
        &mut self,
        workers: &mut Workers,
        limits: Limits,
    ) -> Result<Vec<Searched>, Unfit> {
        // Probes go first, since what they find may outdate all the rest.
        let mut batch = if self.probes.is_empty() {
            self.play_branches(workers, limits)?
        } else {
            self.play_probes(workers, limits)?
        };
        let mut is_outdated = false;
        for searched in &batch {
            is_outdated |= self.learn_from(&searched.run);
        }
        batch.iter_mut().for_each(|it| it.is_outdated |= is_outdated);
        Ok(batch)
    }

    fn setup(&self, prefix: Vec<Step>) -> Setup {
        Setup {
            shortcuts: self.findings.shortcuts(),
            prefix,
            ..Setup::default()
        }
    }

    fn play_branches(
        &mut self,
        workers: &mut Workers,
        limits: Limits,
    ) -> Result<Vec<Searched>, Unfit> {
        let (nodes, branches): (Vec<_>, Vec<_>) = match &mut self.tree {
            Some(tree) => tree.branches(BATCH).into_iter().unzip(),
            None => (vec![], vec![Branch::default()]),
        };
        let jobs = branches.into_iter().map(|it| (self.setup(it.prefix()), it));
        let (bounds, findings) = (self.bounds, &self.findings);
        let played =
            workers.map(jobs.collect(), |launcher, (setup, branch)| {
                let mut execution = Execution::start(launcher, setup, limits)?;
                let growth = branch.play(&mut execution, bounds, findings)?;
                Ok((execution.finish()?, growth))
            })?;

        let mut batch = vec![];
        for (index, (mut run, growth)) in played.into_iter().enumerate() {
            run.has_diverged |= growth.is_none() && !run.is_cut();
            self.has_gaps |= self.leaves_gap(&run, growth.as_ref());
            self.schedules += usize::from(run.ending == Some(Ending::Well));
            let mut too_deep = vec![];
            if let Some(growth) = growth {
                self.tree
                    .get_or_insert_default()
                    .grow(nodes.get(index), &growth);
                self.cuts.add(growth.cuts);
                for probe in growth.probes {
                    self.add_probe(probe, &run, limits);
                }
                too_deep = growth.too_deep;
            }
            batch.push(Searched { run, is_outdated: false, too_deep });
        }
        Ok(batch)
    }

    /// Whether schedules within the bounds may lie beyond where this run stopped.
    fn leaves_gap(&self, run: &Run, growth: Option<&Growth>) -> bool {
        let Some(growth) = growth else { return true };
        // A search to a depth has seen all there is once everybody only polls.
        let is_expected = self.bounds.depth.is_some() && growth.all_poll;
        run.has_diverged || run.is_cut() && !is_expected
    }

    fn add_probe(&mut self, probe: Probe, run: &Run, limits: Limits) {
        let Probe { point, task, action, past, time_outs_left } = probe;
        let is_first = self.probed.insert((task, action, None));
        // An endless program keeps making new vector clocks, so there each task and
        // action gets one probe only.
        let is_new = self.bounds.depth.is_none()
            && self.probed.insert((task, action, Some(past)));
        if is_first || is_new {
            let tries_left = if is_first { usize::MAX } else { TRIES };
            let last_step = limits.max_steps / 2;
            let strategy = Retrying {
                task,
                action,
                tries_left,
                time_outs_left,
                last_step,
                last_try: 0,
            };
            self.probes.push((run.setup.prefix[..point].to_vec(), strategy));
        }
    }

    fn play_probes(
        &mut self,
        workers: &mut Workers,
        limits: Limits,
    ) -> Result<Vec<Searched>, Unfit> {
        let probes =
            Vec::from_iter(self.probes.drain(..self.probes.len().min(BATCH)));
        let jobs =
            probes.into_iter().map(|(prefix, it)| (self.setup(prefix), it));
        let may_give_up_early = !self.bounds.is_strict;
        let played = workers.map(
            jobs.collect(),
            |launcher, (setup, mut strategy)| {
                let mut execution = Execution::start(launcher, setup, limits)?;
                strategy.drive(&mut execution)?;
                let retrier = strategy
                    .is_still_giving_up(&execution.state)
                    .then(|| execution.names.task(strategy.task).to_owned());
                Fair::new(may_give_up_early)
                    .with_pollers_last()
                    .drive(&mut execution)?;
                Ok((execution.finish()?, retrier))
            },
        )?;
        let mut batch = vec![];
        for (run, retrier) in played {
            self.has_gaps |= run.is_out_of_time()
                || run.is_cut() && self.bounds.depth.is_none();
            self.retrier = self.retrier.take().or(retrier);
            batch.push(Searched { run, is_outdated: false, too_deep: vec![] });
        }
        Ok(batch)
    }
}
