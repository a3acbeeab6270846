//! Runs a program on each schedule that can differ, a batch at a time.
//!
//! The size of a batch does not depend on the machine, and its runs are read in
//! order. So the same program always gets the same runs.

mod dive;
mod races;
mod tree;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use dive::{Dive, Findings};
use tree::Tree;

use super::plan::Plan;
use super::process::{Launcher, Tasking, Unfit};
use super::run::{Finished, Keeps, Run, Setup};

pub const BATCH: usize = 16;

/// A program that does not repeat itself would hang on answers sent ahead, so
/// none are sent until it has had this many runs in which to show that.
const TRUSTED_AFTER: usize = 50;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub max_steps: usize,
    /// How often a run may give up early.
    pub time_outs: usize,
}

pub struct Search {
    pub plan: Plan,
    /// How often the program has been started.
    pub runs: usize,
    /// How many schedules that differ it has followed to their end.
    pub schedules: usize,
    /// It went another way when it was given the same schedule.
    pub has_diverged: bool,
    /// Time ran out in the middle of a batch.
    is_overdue: bool,
    bounds: Bounds,
    tree: Tree,
    pub(super) launchers: Vec<Launcher>,
}

pub struct Batch {
    pub runs: Vec<Finished>,
    /// The plan has changed, so the search has begun again.
    pub is_outdated: bool,
}

enum Job {
    Dive(Dive, String),
    Random { seed: u64, length: usize },
}

/// There are no findings in a random run, or in one that diverged.
type Done = Result<(Option<Finished>, Option<Findings>), Unfit>;

impl Search {
    pub fn new(program: &Tasking, bounds: Bounds) -> Result<Self, Unfit> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let launchers = (0..cores.min(BATCH)).map(|_| Launcher::new(program));
        Ok(Self {
            plan: Plan::default(),
            runs: 0,
            schedules: 0,
            has_diverged: false,
            is_overdue: false,
            bounds,
            tree: Tree::new(),
            launchers: launchers.collect::<Result<_, _>>()?,
        })
    }

    /// Whether there is no schedule left that it could try in order.
    pub fn is_over(&self) -> bool {
        self.tree.is_exhausted() || self.has_diverged
    }

    pub fn is_complete(&self) -> bool {
        self.tree.is_exhausted() && !self.has_diverged && !self.is_overdue
    }

    /// Makes at most `dives` runs of the search, and a random one for each
    /// length in `random`.
    pub fn batch(
        &mut self,
        dives: usize,
        random: &[usize],
        deadline: Option<Instant>,
    ) -> Result<Batch, Unfit> {
        let (mut branches, mut jobs) = (vec![], vec![]);
        for (branch, dive, ahead) in
            self.tree.dives(if self.has_diverged { 0 } else { dives })
        {
            let ahead =
                if self.runs < TRUSTED_AFTER { "".into() } else { ahead };
            branches.push(branch);
            jobs.push(Job::Dive(dive, ahead));
        }
        let seeds = self.runs as u64 + 1..;
        jobs.extend(
            seeds
                .zip(random)
                .map(|(seed, &length)| Job::Random { seed, length }),
        );
        let done = self.work(&jobs, deadline);
        self.runs += done.len();
        self.is_overdue |= done.len() < branches.len();
        let mut batch = Batch { runs: vec![], is_outdated: false };
        for (index, done) in done.into_iter().enumerate() {
            let (finished, findings) = done?;
            self.has_diverged |= finished.is_none();
            let has_ended =
                finished.as_ref().is_some_and(|it| it.ending.is_some());
            self.schedules += usize::from(findings.is_some() && has_ended);
            findings
                .into_iter()
                .for_each(|it| self.tree.grow(&branches[index], it));
            batch.runs.extend(finished);
        }
        for run in &batch.runs {
            batch.is_outdated |= self.plan.learn(&run.lessons);
        }
        if batch.is_outdated {
            (self.tree, self.schedules) = (Tree::new(), 0);
        }
        Ok(batch)
    }

    /// Does the jobs on all cores, or the first of them if time runs out.
    fn work(&mut self, jobs: &[Job], deadline: Option<Instant>) -> Vec<Done> {
        let (plan, bounds, next) =
            (&self.plan, self.bounds, &AtomicUsize::new(0));
        let worker = |launcher: &mut Launcher| {
            let mut done = vec![];
            while deadline.is_none_or(|deadline| Instant::now() < deadline) {
                let index = next.fetch_add(1, Relaxed);
                let Some(job) = jobs.get(index) else { break };
                let outcome = job.play(launcher, plan, bounds);
                // Each of the others might take as long to say the same.
                if outcome.is_err() {
                    next.store(jobs.len(), Relaxed);
                }
                done.push((index, outcome));
            }
            done
        };
        let mut done: Vec<_> = thread::scope(|scope| {
            let launchers = self.launchers.iter_mut().take(jobs.len());
            let workers =
                Vec::from_iter(launchers.map(|it| scope.spawn(|| worker(it))));
            workers
                .into_iter()
                .flat_map(|it| it.join().expect("no panic"))
                .collect()
        });
        done.sort_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, outcome)| outcome).collect()
    }
}

impl Job {
    fn play(
        &self,
        launcher: &mut Launcher,
        plan: &Plan,
        bounds: Bounds,
    ) -> Done {
        let Bounds { max_steps, time_outs } = bounds;
        let setup =
            Setup { plan, seed: 0, max_steps, keeps: Keeps::Steps, ahead: "" };
        match *self {
            Self::Random { seed, length } => {
                let mut run = Run::start(launcher, Setup { seed, ..setup })?;
                run.go_on_at_random(time_outs, length)?;
                Ok((Some(run.finish()), None))
            }
            Self::Dive(ref dive, ref ahead) => {
                let mut run = Run::start(launcher, Setup { ahead, ..setup })?;
                match dive.play(&mut run, time_outs) {
                    Ok(Some(findings)) => {
                        Ok((Some(run.finish()), Some(findings)))
                    }
                    Err(error) if run.answers.len() > ahead.len() => Err(error),
                    _ => Ok((None, None)),
                }
            }
        }
    }
}
