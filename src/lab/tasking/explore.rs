//! The verdict on a program: its default run, then the search, with random runs
//! mixed in where the search cannot finish.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::plan::Plan;
use super::process::{Tasking, Unfit};
use super::run::{Finished, Keeps, Run, Setup};
use super::search::{BATCH, Bounds, Search};
use super::shrink::{Counterexample, shrink};
use super::story::Ending;

pub const MOST_OUTPUTS: usize = 1000;

/// A search that is longer than this gets random runs beside it.
const SMALL: usize = 1000;

/// How often the default run is played again before a verdict of "ok".
const REPEATS: usize = 8;

#[derive(Default)]
pub struct Explored {
    /// How often the program was started.
    pub runs: usize,
    pub schedules: usize,
    /// Of the runs that ended well.
    pub outputs: BTreeSet<String>,
    pub failure: Option<(Ending, Counterexample)>,
    /// The next four are the reasons why "no failure" may prove nothing.
    pub is_overdue: bool,
    pub cut: Option<Ending>,
    pub used_seed: bool,
    pub has_diverged: bool,
}

impl Explored {
    pub fn is_conclusive(&self) -> bool {
        !(self.is_overdue
            || self.cut.is_some()
            || self.used_seed
            || self.has_diverged)
    }

    fn add(&mut self, run: &Finished) {
        self.used_seed |= run.used_seed;
        match (&run.ending, &self.cut) {
            (Some(Ending::Well), _) if self.outputs.len() < MOST_OUTPUTS => {
                self.outputs.insert(run.output.clone());
            }
            // A cut that names a task that polls says more.
            (Some(Ending::Cut { .. }), None)
            | (
                Some(Ending::Cut { poller: Some(_), .. }),
                Some(Ending::Cut { poller: None, .. }),
            ) => {
                self.cut = run.ending.clone();
            }
            _ => {}
        }
    }
}

/// `progress` is told the number of runs so far.
pub fn explore(
    program: &Tasking,
    bounds: Bounds,
    time: Duration,
    mut progress: impl FnMut(usize),
) -> Result<Explored, Unfit> {
    let deadline = Instant::now().checked_add(time);
    let (mut search, mut explored) =
        (Search::new(program, bounds)?, Explored::default());
    let first = default_run(&mut search, bounds)?;
    search.plan.learn(&first.lessons);
    explored.add(&first);
    let (digest, output) = (first.digest, first.output.clone());
    let mut failed = Some(first).filter(is_bad);
    // Random runs go on to the end, unless the search has seen all there is.
    while failed.is_none() && !(search.is_over() && explored.is_conclusive()) {
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            break;
        }
        let (dives, random) = shares(&search, &explored, bounds);
        let batch = search.batch(dives, &random, deadline)?;
        explored.has_diverged |= search.has_diverged;
        // A call that was wrongly held back can keep a run going for ever.
        let counts = |run: &&Finished| {
            !batch.is_outdated || run.ending == Some(Ending::Well)
        };
        batch.runs.iter().filter(counts).for_each(|run| explored.add(run));
        failed = batch.runs.into_iter().find(is_bad);
        progress(search.runs);
    }
    explored.is_overdue = !search.is_complete() && !search.has_diverged;
    if let Some(failed) = failed {
        let counterexample =
            shrink(&mut search.launchers[0], &failed, bounds.max_steps)?;
        search.runs += counterexample.runs;
        explored.failure = failed.ending.map(|ending| (ending, counterexample));
    }
    for _ in 0..REPEATS {
        if explored.failure.is_none() && explored.is_conclusive() {
            let again = default_run(&mut search, bounds)?;
            explored.has_diverged =
                (again.digest, &again.output) != (digest, &output);
        }
    }
    (explored.runs, explored.schedules) = (search.runs, search.schedules);
    Ok(explored)
}

fn is_bad(run: &Finished) -> bool {
    run.ending.as_ref().is_some_and(Ending::is_bad)
}

fn default_run(search: &mut Search, bounds: Bounds) -> Result<Finished, Unfit> {
    let (plan, max_steps) = (&Plan::eager(), bounds.max_steps);
    let setup =
        Setup { plan, seed: 0, max_steps, keeps: Keeps::Steps, ahead: "" };
    search.runs += 1;
    let mut run = Run::start(&mut search.launchers[0], setup)?;
    run.go_on_by_default()?;
    Ok(run.finish())
}

/// How many runs of the next batch are the search's, and how long each random
/// one may be.
fn shares(
    search: &Search,
    explored: &Explored,
    bounds: Bounds,
) -> (usize, Vec<usize>) {
    let full = bounds.max_steps;
    if explored.cut.is_some() {
        // The search stays near the end of an endless run, while a shallow
        // failure is found sooner by many short ones.
        let length = |n: usize| (full >> n.min(5)).max(full.min(50));
        (1, (0..2 * BATCH).map(length).collect())
    } else if search.is_over() {
        (0, vec![full; BATCH])
    } else {
        (BATCH, vec![full; if search.runs < SMALL { 0 } else { BATCH / 4 }])
    }
}
