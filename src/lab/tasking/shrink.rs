//! Cuts a run that failed down to the steps that matter.

use std::time::{Duration, Instant};

use super::plan::Plan;
use super::process::{Launcher, Unfit};
use super::run::{Finished, Keeps, Line, Run, Setup};
use super::schedule::Schedule;
use super::story::Ending;

/// A long run could take for ever to cut down fully.
const MOST_RUNS: usize = 300;
const MOST_TIME: Duration = Duration::from_secs(10);

pub struct Counterexample {
    pub schedule: Schedule,
    /// The run of that schedule, or `None` if it does not fail again.
    pub replayed: Option<Finished>,
    pub runs: usize,
}

struct Shrinker<'a> {
    launcher: &'a mut Launcher,
    failed: &'a Finished,
    max_steps: usize,
    runs: usize,
    deadline: Instant,
}

pub fn shrink(
    launcher: &mut Launcher,
    failed: &Finished,
    max_steps: usize,
) -> Result<Counterexample, Unfit> {
    let deadline = Instant::now() + MOST_TIME;
    let mut shrinker =
        Shrinker { launcher, failed, max_steps, runs: 0, deadline };
    let mut lines = shrinker.spell_out()?;
    let loud = Vec::from_iter(lines.iter().filter(|it| !it.is_quiet).cloned());
    for fewer in [vec![], loud] {
        if fewer.len() < lines.len() && shrinker.fails(&fewer)? {
            lines = fewer;
        }
    }
    // Leaves out runs of lines, from the end, and ever shorter ones.
    let mut size = lines.len().div_ceil(2);
    while size > 0 {
        let (mut end, before) = (lines.len(), lines.len());
        while end > 0 {
            let start = end.saturating_sub(size);
            let mut fewer = [&lines[..start], &lines[end..]].concat();
            if shrinker.has_time() && shrinker.fits(&mut fewer)? {
                lines = fewer;
            }
            end = start.min(lines.len());
        }
        if size > 1 || lines.len() == before {
            size /= 2;
        }
    }
    let schedule = shrinker.schedule(&lines);
    let (replayed, misfits) = shrinker.play(&lines, Keeps::Story)?;
    let replayed =
        Some(replayed).filter(|it| misfits.is_empty() && shrinker.is_same(it));
    Ok(Counterexample { schedule, replayed, runs: shrinker.runs })
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        self.runs < MOST_RUNS && Instant::now() < self.deadline
    }

    fn schedule(&self, lines: &[Line]) -> Schedule {
        Schedule::new(self.failed.seed, lines.iter().map(|it| it.text.clone()))
    }

    fn start<'a>(
        &'a mut self,
        plan: &'a Plan,
        keeps: Keeps,
    ) -> Result<Run<'a>, Unfit> {
        self.runs += 1;
        let (seed, max_steps) = (self.failed.seed, self.max_steps);
        let setup = Setup { plan, seed, max_steps, keeps, ahead: "" };
        Run::start(self.launcher, setup)
    }

    /// Runs the failure again, for the names of its steps.
    fn spell_out(&mut self) -> Result<Vec<Line>, Unfit> {
        let (plan, failed) = (Plan::eager(), self.failed);
        let mut run = self.start(&plan, Keeps::Lines)?;
        for step in &failed.taken {
            run.take_if(|_, offer| offer.step == *step)?;
        }
        Ok(run.finish().lines)
    }

    /// Also returns which lines did not fit.
    fn play(
        &mut self,
        lines: &[Line],
        keeps: Keeps,
    ) -> Result<(Finished, Vec<usize>), Unfit> {
        let (plan, schedule) = (Plan::eager(), self.schedule(lines));
        let mut run = self.start(&plan, keeps)?;
        let misfits = run.follow(&schedule, true)?;
        run.go_on_by_default()?;
        let misfits = misfits.into_iter().map(|(index, _)| index);
        Ok((run.finish(), misfits.collect()))
    }

    /// Another deadlock will do, but not another failure.
    fn is_same(&self, run: &Finished) -> bool {
        match (&run.ending, &self.failed.ending) {
            (Some(Ending::Deadlock(_)), Some(Ending::Deadlock(_))) => true,
            (a, b) => a == b,
        }
    }

    fn fails(&mut self, lines: &[Line]) -> Result<bool, Unfit> {
        let (run, misfits) = self.play(lines, Keeps::Steps)?;
        Ok(misfits.is_empty() && self.is_same(&run))
    }

    /// Whether it still fails, without the lines that no longer fit.
    fn fits(&mut self, lines: &mut Vec<Line>) -> Result<bool, Unfit> {
        let (run, misfits) = self.play(lines, Keeps::Steps)?;
        misfits.iter().rev().for_each(|&index| drop(lines.remove(index)));
        Ok(self.is_same(&run) && (misfits.is_empty() || self.fails(lines)?))
    }
}
