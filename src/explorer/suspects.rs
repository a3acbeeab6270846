//! In a run that never ends, a *suspect* is a task that waits in a queue, or
//! polls, for the whole second half while others go on.
//!
//! That is evidence and no proof, since a task's variables cannot be seen. So
//! before a suspect is named, the run goes on for several times as long, and
//! whoever has slept through it is woken.

use super::counterexample::{Replayer, texts};
use super::execution::*;
use super::schedule::Schedule;
use super::strategy::{Fair, Strategy, default_order, gives_up, is_urgent};
use crate::rendezvous::control::protocol::*;
use crate::rendezvous::ids::TaskId;

/// A shorter run has no suspects: in it any wait may fill the second half.
const FEWEST_STEPS: usize = 40;

/// A suspect has to stay one in a run of this many steps, or of `--max-steps`
/// twice over. It is looked at again after each stretch.
const CONFIRMING_STEPS: usize = 10_000;
const STRETCH: usize = 250;

/// A task that has taken less than this part of the steps counts as asleep. It
/// is woken whenever this many steps have passed.
const SLEEPY: usize = 50;
const STEPS_BETWEEN_WAKINGS: usize = 10;

pub struct Suspect {
    pub task: String,
    /// What it waits for or polls, where, and since which step.
    pub doing: String,
}

/// The suspects of one run.
pub struct Suspicion {
    pub suspects: Vec<Suspect>,
    /// The tasks that went on meanwhile.
    pub others: Vec<String>,
    pub schedule: Schedule,
}

/// The suspects of a run that has been cut by its steps.
pub fn find(execution: &mut Execution) -> Result<Vec<Status>, Unfit> {
    let steps = execution.state.steps;
    if steps < FEWEST_STEPS {
        return Ok(vec![]);
    }
    stuck_since(execution, steps / 2)
}

/// The tasks that have got nowhere since that step.
pub fn stuck_since(
    execution: &mut Execution,
    step: usize,
) -> Result<Vec<Status>, Unfit> {
    if !matches!(
        execution.ending(),
        Some(Ending::Cut { cause: Cause::Steps, .. })
    ) {
        return Ok(vec![]);
    }
    let statuses = execution.statuses()?;
    let is_call = |it: &Action| matches!(it, Action::Call { .. });
    let polls = |status: &Status| {
        let polls = status
            .polls
            .clone()
            .filter(|it| it.since <= step && step < status.last_step);
        polls.map(|it| it.actions).unwrap_or_default()
    };
    let somebody_calls_in_vain =
        statuses.iter().any(|it| polls(it).iter().any(is_call));
    let is_stuck = |status: &&Status| {
        let task = status.task;
        match &polls(status)[..] {
            // A wait that has a time limit will end.
            [] => {
                matches!(status.doing, Doing::Queued | Doing::Held)
                    && status.last_step <= step
                    && execution.state.enabled().all(|it| it.step.task != task)
            }
            actions if actions.iter().any(is_call) => true,
            // A server that nobody calls is idle.
            actions if actions.contains(&Action::Accept) => {
                somebody_calls_in_vain
            }
            // A task that prints may be doing its work, and only checking a flag.
            _ => execution.last_printed.get(&task).is_none_or(|&at| at <= step),
        }
    };
    Ok(statuses.iter().filter(is_stuck).cloned().collect())
}

/// Lets the run go on, and returns the suspects that stay stuck.
pub fn confirm(
    execution: &mut Execution,
    mut suspects: Vec<Status>,
) -> Result<Vec<Status>, Unfit> {
    let steps = execution.state.steps;
    let is_asleep =
        |it: &Status| it.last_step <= steps / 2 || it.steps < steps / SLEEPY;
    let sleepers = execution.statuses()?.into_iter().filter(is_asleep);
    let mut waking = Waking {
        sleepers: sleepers.map(|it| it.task).collect(),
        last_waking: 0,
        fair: Fair::default(),
    };
    while !suspects.is_empty()
        && execution.state.steps < CONFIRMING_STEPS.max(2 * steps)
    {
        execution.extend_to(execution.state.steps + STRETCH);
        waking.drive(execution)?;
        let stuck = stuck_since(execution, steps / 2)?;
        suspects
            .retain(|suspect| stuck.iter().any(|it| it.task == suspect.task));
    }
    Ok(suspects)
}

/// The default run, but the sleepers' delays and time limits end at once.
struct Waking {
    sleepers: Vec<TaskId>,
    last_waking: usize,
    fair: Fair,
}

impl Strategy for Waking {
    fn choose(&mut self, state: &State, names: &Names) -> Option<Step> {
        let can_move = |task| {
            state.enabled().any(|it| it.step.task == task && is_urgent(it))
        };
        let sleeps = |it: &&Offer| {
            self.sleepers.contains(&it.step.task) && !can_move(it.step.task)
        };
        // In turn, and not by their times, or the longest sleep would never end.
        let first = state
            .enabled()
            .filter(sleeps)
            .min_by_key(|it| (it.since, gives_up(it), default_order(it)));
        match first {
            Some(offer)
                if state.steps >= self.last_waking + STEPS_BETWEEN_WAKINGS =>
            {
                self.last_waking = state.steps;
                Some(offer.step)
            }
            _ => self.fair.choose(state, names),
        }
    }
}

/// Halves its way to the fewest of those steps after which, by default, the same
/// tasks get stuck. These runs are not traced, so they cost little.
fn shortest_start(
    replayer: &mut Replayer,
    start: &Setup,
    names: &[String],
) -> Result<Setup, Unfit> {
    let first = |steps: usize| Setup {
        prefix: start.prefix[..steps].to_vec(),
        ..start.clone()
    };
    let limits =
        Limits { max_steps: replayer.max_steps, deadline: replayer.deadline };
    let mut too_few = 0;
    let mut enough = start.prefix.len();
    while too_few < enough {
        let middle = (too_few + enough) / 2;
        let mut execution = Execution::start(
            replayer.workers.launcher(),
            first(middle),
            limits,
        )?;
        let steps = execution.state.steps;
        execution.limits.max_steps = limits.max_steps.min(steps + STRETCH);
        Fair::default().drive(&mut execution)?;
        let stuck = stuck_since(&mut execution, steps + STRETCH / 4)?;
        if names.iter().all(|name| {
            stuck.iter().any(|it| execution.names.task(it.task) == name)
        }) {
            enough = middle;
        } else {
            too_few = middle + 1;
        }
    }
    Ok(first(enough))
}

/// Cuts down a run whose suspects are confirmed: `start` is how it began, and it
/// went on by default. Returns `None` if it does not show them again.
pub fn explain(
    replayer: &mut Replayer,
    start: &Setup,
    names: &[String],
) -> Result<Option<Suspicion>, Unfit> {
    let named = |execution: &mut Execution| {
        let mut stuck = find(execution)?;
        stuck.retain(|it| {
            names.iter().any(|name| name == execution.names.task(it.task))
        });
        Ok::<_, Unfit>(stuck)
    };
    let shortest = shortest_start(replayer, start, names)?;
    let whole = replayer.spell_out(&shortest)?;
    let steps = whole.iter().filter(|it| !it.is_implicit).count();
    let shrunk = replayer
        .shrink(whole, steps, |it| Ok(named(it)?.len() == names.len()))?;

    let seed = replayer.seed;
    // The runs above were short, so the result may not hold in a whole one.
    for mut lines in [shrunk, replayer.spell_out(start)?] {
        let mut execution = replayer.play(&mut lines)?;
        let stuck = named(&mut execution)?;
        if stuck.is_empty() {
            continue;
        }
        let half = execution.state.steps / 2;
        let mut others = execution.statuses()?;
        others.retain(|it| {
            it.last_step > half
                && stuck.iter().all(|other| other.task != it.task)
        });
        let name =
            |status: &Status| execution.names.task(status.task).to_owned();
        let suspect = |it| Suspect {
            task: name(it),
            doing: activity(it, &execution.names),
        };
        return Ok(Some(Suspicion {
            suspects: stuck.iter().map(suspect).collect(),
            others: others.iter().map(name).collect(),
            schedule: Schedule::new(seed, texts(&lines)),
        }));
    }
    Ok(None)
}
