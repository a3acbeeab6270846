//! From a run that shows something to a short schedule that shows it too.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::execution::*;
use super::schedule::{Line, Schedule};
use super::shrink::shrink;
use super::strategy::{Fair, Replay, Saved, Strategy, default_order};
use super::workers::Workers;
use crate::rendezvous::control::protocol::*;

/// A long run could take for ever to cut down fully.
const MOST_RUNS: usize = 300;

/// Fewer lines may take a little longer to show the same.
const SPARE_STEPS: usize = 200;

pub struct Counterexample {
    pub ending: Ending,
    pub schedule: Schedule,
    /// The run of that schedule, or `None` if it does not fail again.
    pub replayed: Option<Run>,
    /// Who has to be late for it, and by how much.
    pub late: BTreeMap<String, Duration>,
}

/// Plays schedules as `lamport trace --schedule` does.
pub struct Replayer<'a> {
    pub workers: &'a mut Workers,
    pub seed: u64,
    pub max_steps: usize,
    /// Shrinking stops then.
    pub deadline: Option<Instant>,
}

impl Replayer<'_> {
    fn start(&mut self) -> Result<Execution<'_>, Unfit> {
        let setup =
            Setup { seed: self.seed, is_traced: true, ..Setup::default() };
        let limits = Limits { max_steps: self.max_steps, deadline: None };
        Execution::start(self.workers.launcher(), setup, limits)
    }

    /// Plays a run again, for the words of its steps.
    pub fn spell_out(&mut self, run: &Setup) -> Result<Vec<Line>, Unfit> {
        let mut execution = self.start()?;
        let mut replay = Replay::new(run);
        replay.drive(&mut execution)?;
        Ok(replay.finish(&execution.state, &execution.names))
    }

    /// Follows the lines, and then the default. Takes out those that do not fit.
    pub fn play(
        &mut self,
        lines: &mut Vec<Line>,
    ) -> Result<Execution<'_>, Unfit> {
        let texts = texts(lines);
        let mut saved = Saved::new(&texts, true);
        let mut execution = self.start()?;
        saved.drive(&mut execution)?;
        for (index, _) in saved.misfits.iter().rev() {
            lines.remove(*index);
        }
        Fair::default().drive(&mut execution)?;
        Ok(execution)
    }

    /// `steps` is how many the whole of the lines needs to show it.
    pub fn shrink(
        &mut self,
        lines: Vec<Line>,
        steps: usize,
        shows_it: impl Fn(&mut Execution) -> Result<bool, Unfit>,
    ) -> Result<Vec<Line>, Unfit> {
        let last_run = self.workers.runs + MOST_RUNS;
        // A run that shows nothing may never end, so these are cut sooner.
        let max_steps = self.max_steps;
        self.max_steps = max_steps.min(2 * steps + SPARE_STEPS);
        let shrunk = shrink(lines, |mut fewer| {
            let has_time = self.deadline.is_none_or(|it| Instant::now() < it);
            if !fewer.is_empty() && (!has_time || self.workers.runs >= last_run)
            {
                return Ok(None);
            }
            // A line that did not fit may have held an implicit step back.
            loop {
                let length = fewer.len();
                if !shows_it(&mut self.play(&mut fewer)?)? {
                    return Ok(None);
                }
                if fewer.len() == length {
                    return Ok(Some(fewer));
                }
            }
        });
        self.max_steps = max_steps;
        shrunk
    }

    pub fn counterexample(
        &mut self,
        failed: &Setup,
        how: Ending,
    ) -> Result<Counterexample, Unfit> {
        let mut lines = self.spell_out(failed)?;
        let whole = self.play(&mut lines)?;
        let steps = whole.state.steps;
        let first = whole.finish()?.ending;
        let Some(ending) = first.filter(Ending::is_bad) else {
            return Ok(Counterexample {
                ending: how,
                schedule: Schedule::new(self.seed, texts(&lines)),
                replayed: None,
                late: BTreeMap::new(),
            });
        };
        let mut lines =
            self.shrink(lines, steps, |it| Ok(is_same(it.ending(), &ending)))?;
        let late = self.who_must_be_late(&texts(&lines), &ending)?;
        let run = self.play(&mut lines)?.finish()?;
        let replayed =
            Some(run).filter(|it| is_same(it.ending.as_ref(), &ending));
        Ok(Counterexample {
            ending: replayed
                .as_ref()
                .and_then(|it| it.ending.clone())
                .unwrap_or(ending),
            schedule: Schedule::new(self.seed, texts(&lines)),
            replayed,
            late,
        })
    }

    /// Those who are late in the schedule, but for any who need not be.
    fn who_must_be_late(
        &mut self,
        lines: &[String],
        ending: &Ending,
    ) -> Result<BTreeMap<String, Duration>, Unfit> {
        if lines.is_empty() {
            return Ok(BTreeMap::new());
        }
        let mut play = |punctual: Option<&str>| {
            let mut watch = Lateness {
                saved: Saved::new(lines, true),
                punctual,
                late: BTreeMap::new(),
            };
            let mut execution = self.start()?;
            watch.drive(&mut execution)?;
            Fair::default().drive(&mut execution)?;
            Ok::<_, Unfit>((is_same(execution.ending(), ending), watch.late))
        };
        let (_, late) = play(None)?;
        let mut needed = BTreeMap::new();
        for (task, &time) in &late {
            let (still_fails, still_late) = play(Some(task))?;
            if !still_fails || still_late.contains_key(task) {
                needed.insert(task.clone(), time);
            }
        }
        // It may need any one of several to be late.
        Ok(if needed.is_empty() { late } else { needed })
    }
}

pub fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| line.text.clone()).collect()
}

/// Another deadlock will do, but not another failure.
fn is_same(ending: Option<&Ending>, wanted: &Ending) -> bool {
    match (ending, wanted) {
        (Some(Ending::Deadlock(_)), Ending::Deadlock(_)) => true,
        (Some(Ending::Failure(a)), Ending::Failure(b)) => {
            a.lines().next() == b.lines().next()
        }
        _ => false,
    }
}

/// Follows a schedule, and notes who is *late*: whose step is enabled, and has to
/// wait for a step that comes at a later time.
struct Lateness<'a> {
    saved: Saved<'a>,
    /// This task takes its steps in time, whatever the schedule says.
    punctual: Option<&'a str>,
    late: BTreeMap<String, Duration>,
}

impl Lateness<'_> {
    fn note(&mut self, name: &str, time: Duration) {
        if !time.is_zero() {
            let most = self.late.entry(name.to_owned()).or_default();
            *most = time.max(*most);
        }
    }
}

impl Strategy for Lateness<'_> {
    fn choose(&mut self, state: &State, names: &Names) -> Option<Step> {
        let is_punctual =
            |it: &&Offer| Some(names.task(it.step.task)) == self.punctual;
        let is_other = |it: &&Offer| !is_punctual(it);
        if let Some(own) = state
            .enabled()
            .filter(is_punctual)
            .min_by_key(|it| default_order(it))
            && state.enabled().all(|it| own.time <= it.time)
            && state.enabled().filter(is_other).any(|it| own.time < it.time)
            && self.saved.has_lines_left()
        {
            return Some(own.step);
        }
        let taken = state.offer(self.saved.choose(state, names)?)?;
        for offer in
            state.enabled().filter(|it| it.step.task != taken.step.task)
        {
            self.note(
                names.task(offer.step.task),
                taken.time.saturating_sub(offer.time),
            );
        }
        // A call that gives up on a waiting server supposes that server late.
        if let Some(Gate::Callable { entry }) = taken.gate
            && state.accepting.contains(&entry)
        {
            self.note(names.of(names.owner(entry)), taken.time - taken.clock);
        }
        Some(taken.step)
    }
}
