//! Shares out the time: the default run, then the search, and samples beside it
//! where it cannot finish.
//!
//! The search at first follows each run to its end. If one is cut, the program may
//! never end, and the search goes to a depth of 1, 2, 3… instead.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::counterexample::Counterexample;
use super::dpor::{Batch, Bounds, Played, Search};
use super::execution::*;
use super::exploration::{Exploration, Verdict};
use super::replayer::Replayer;
use super::sampling::{Plan, Sampler};
use super::strategy::Strategy;
use super::suspects;
use super::workers::Workers;
use crate::rendezvous::control::protocol::Setup;

pub const DEFAULT_MAX_STEPS: usize = 2000;
pub const DEFAULT_TIME_OUTS: usize = 2;

/// How often the default run is played again before a verdict of "ok".
const REPEATS: usize = 8;

/// The most runs that are spent on looking for a failure with nobody late.
const PUNCTUAL_RUNS: usize = 300;

#[derive(Clone, Copy)]
pub struct Options {
    pub max_steps: usize,
    /// The most early time-outs in any run. With `None` the search keeps to
    /// [`DEFAULT_TIME_OUTS`], and its probes and the default run may have more.
    pub time_outs: Option<usize>,
    pub time: Duration,
}

impl Options {
    pub fn with_time(time: Duration) -> Self {
        Self { max_steps: DEFAULT_MAX_STEPS, time_outs: None, time }
    }
}

struct Explorer {
    workers: Workers,
    limits: Limits,
    search: Search,
    found: Exploration,
    /// The first run that failed, and how.
    failed: Option<(Setup, Ending)>,
    plan: Plan,
}

/// `progress` is called after each batch of runs, and may end the search.
pub fn explore(
    program: &Program,
    options: Options,
    mut progress: impl FnMut(&Exploration) -> ControlFlow<()>,
) -> Result<Exploration, Unfit> {
    let mut explorer = Explorer::new(program, options)?;
    let first = explorer.default_run()?;
    explorer.search.learn_from(&first);
    explorer.add(&first);

    while explorer.goes_on() && progress(&explorer.found).is_continue() {
        explorer.search_a_batch()?;
        if explorer.goes_on() {
            explorer.sample()?;
        }
    }
    if explorer.failed.is_none() && explorer.found.verdict() == Verdict::Ok {
        explorer.repeat(&first)?;
    }
    explorer.finish()
}

impl Explorer {
    fn new(program: &Program, options: Options) -> Result<Self, Unfit> {
        let bounds = Bounds {
            time_outs: options.time_outs.unwrap_or(DEFAULT_TIME_OUTS),
            is_strict: options.time_outs.is_some(),
            depth: None,
            is_punctual: false,
        };
        let deadline = Instant::now().checked_add(options.time);
        Ok(Self {
            workers: Workers::new(program)?,
            limits: Limits { max_steps: options.max_steps, deadline },
            search: Search::new(bounds, Findings::default()),
            found: Exploration::default(),
            failed: None,
            plan: Plan::new(options.max_steps),
        })
    }

    /// Samples go on to the end, unless there is nothing more to be learnt.
    fn goes_on(&self) -> bool {
        let is_settled = self.found.verdict() == Verdict::Ok
            || self.found.suspicion.is_some() && self.search.runs_left() == 0;
        self.failed.is_none() && !is_settled && self.limits.has_time()
    }

    fn is_search_over(&self) -> bool {
        self.search.runs_left() == 0 || self.found.has_diverged
    }

    fn default_run(&mut self) -> Result<Run, Unfit> {
        let launcher = self.workers.launcher();
        // It is traced, so that a task that blocks is named with its line.
        let setup = Setup { is_traced: true, ..Setup::default() };
        let mut execution = Execution::start(launcher, setup, self.limits)?;
        self.search.bounds.fair().drive(&mut execution)?;
        execution.finish()
    }

    /// Plays the first run again, to detect randomness that does not come from
    /// `seed()`. A program with few schedules has had few runs to show that.
    fn repeat(&mut self, first: &Run) -> Result<(), Unfit> {
        let mut setup = Setup { is_traced: false, ..first.setup.clone() };
        let last = setup.prefix.pop();
        let limits = Limits { deadline: None, ..self.limits };
        let repeats =
            self.workers.map(vec![setup; REPEATS], |launcher, setup| {
                let mut execution = Execution::start(launcher, setup, limits)?;
                if let Some(step) =
                    last.filter(|&it| execution.state.offer(it).is_some())
                {
                    execution.take(step)?;
                }
                Ok((execution.finish()?, ()))
            })?;
        let ends_well = |run: &Run| run.ending == Some(Ending::Well);
        // Only a traced run is flushed, so one that is cut may show more of a line.
        let is_the_same = |again: &Run| {
            ends_well(again) == ends_well(first)
                && (again.output == first.output
                    || first.is_cut()
                        && first.output.starts_with(&again.output))
        };
        self.found.has_diverged =
            !repeats.iter().all(|(it, ())| is_the_same(it));
        Ok(())
    }

    fn add(&mut self, run: &Run) {
        self.found.add(run);
        self.found.runs = self.workers.runs;
        self.failed = self.failed.take().or_else(|| run.failure());
    }

    fn search_a_batch(&mut self) -> Result<(), Unfit> {
        if self.is_search_over() {
            return Ok(());
        }
        let Batch { runs, is_outdated } =
            self.search.play_batch(&mut self.workers, self.limits)?;
        for played in runs {
            self.note_if_endless(&played, is_outdated);
            self.add(&played.run);
        }
        self.found.schedules = self.search.schedules;
        self.found.bounds_met = self.search.bounds_met;
        self.deepen_if_due();
        self.found.retrier.clone_from(&self.search.retrier);
        self.found.runs_left = self.search.runs_left();
        Ok(())
    }

    /// A sample may go on from a run that could have, to see who gets stuck.
    fn note_if_endless(&mut self, played: &Played, is_outdated: bool) {
        let Played { run, too_deep } = played;
        let is_endless = run.is_cut() && !run.is_out_of_time() && !is_outdated;
        if is_endless && self.found.first_cut.is_none() {
            self.found.first_cut = run.ending.clone();
        }
        let has_exited = run.ending == Some(Ending::Well);
        if is_endless || !too_deep.is_empty() && !has_exited {
            self.plan.add_lead(&run.setup, too_deep);
        }
    }

    fn deepen_if_due(&mut self) {
        match self.search.bounds.depth {
            // With no depth, the search would stay near the end of the endless run.
            None if self.found.first_cut.is_some() => self.search.deepen(1),
            None => self.found.is_complete = self.search.is_complete(),
            Some(depth) if self.search.is_complete() => {
                self.found.covered = Some(depth);
                if self.search.bounds_met.depth {
                    self.search.deepen(depth + 1);
                    self.plan.forget_ends();
                }
            }
            Some(_) => {}
        }
    }

    fn sample(&mut self) -> Result<(), Unfit> {
        let sampler = Sampler {
            limits: self.limits,
            bounds: self.search.bounds,
            looks_for_suspects: self.found.first_cut.is_some()
                && self.found.suspicion.is_none(),
        };
        let shortcuts = self.search.findings.shortcuts();
        let is_search_over = self.is_search_over();
        let samples = match self.found.first_cut {
            Some(_) => self.plan.for_endless(&shortcuts, is_search_over),
            None => self.plan.for_ending(
                &shortcuts,
                self.workers.runs,
                is_search_over || self.found.used_seed,
            ),
        };
        let mut played = self
            .workers
            .map(samples, |launcher, it| sampler.play(launcher, it))?;
        played.sort_by_key(|(_, it)| it.start.prefix.len());
        played.iter().for_each(|(run, _)| self.add(run));
        for (_, sampled) in played {
            self.found.long_runs += usize::from(sampled.has_kept_moving);
            if !sampled.suspects.is_empty()
                && self.found.suspicion.is_none()
                && self.failed.is_none()
            {
                let mut replayer = self.replayer(sampled.start.seed);
                self.found.suspicion = suspects::explain(
                    &mut replayer,
                    &sampled.start,
                    &sampled.suspects,
                )?;
            }
        }
        Ok(())
    }

    fn replayer(&mut self, seed: u64) -> Replayer<'_> {
        let seed = if self.found.used_seed { seed } else { 0 };
        Replayer { workers: &mut self.workers, seed, limits: self.limits }
    }

    fn finish(mut self) -> Result<Exploration, Unfit> {
        if let Some((setup, ending)) = self.failed.take() {
            let mut failure =
                self.replayer(setup.seed).counterexample(&setup, ending)?;
            if !failure.late.is_empty() {
                // Whatever goes wrong in that search, this failure stands.
                failure =
                    self.punctual_failure().ok().flatten().unwrap_or(failure);
            }
            self.found.failure = Some(failure);
            self.found.suspicion = None;
            self.found.covered = None;
        }
        self.found.runs = self.workers.runs;
        Ok(self.found)
    }

    /// A failure that needs nobody to be late is likelier, and easier to believe.
    fn punctual_failure(&mut self) -> Result<Option<Counterexample>, Unfit> {
        let bounds =
            Bounds { is_punctual: true, is_strict: true, ..self.search.bounds };
        let mut search = Search::new(bounds, self.search.findings.clone());
        let last_run = self.workers.runs + PUNCTUAL_RUNS;
        while search.runs_left() > 0
            && self.workers.runs < last_run
            && self.limits.has_time()
        {
            let runs = search.play_batch(&mut self.workers, self.limits)?.runs;
            if let Some((setup, ending)) =
                runs.iter().find_map(|it| it.run.failure())
            {
                let failure =
                    self.replayer(setup.seed).counterexample(&setup, ending)?;
                return Ok(Some(failure)
                    .filter(|it| it.late.is_empty() && it.replayed.is_some()));
            }
            if runs.iter().any(|it| it.run.is_cut()) {
                break;
            }
        }
        Ok(None)
    }
}
