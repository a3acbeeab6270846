//! Finds the suspects of a run, and confirms them.

use crate::explorer::execution::*;
use crate::explorer::strategy::{Fair, Strategy};
use crate::explorer::urgency::{default_order, is_urgent};
use crate::rendezvous::control::protocol::*;
use crate::rendezvous::ids::TaskId;

/// A shorter run has no suspects: in it any wait may fill the second half.
const FEWEST_STEPS: usize = 40;

/// A suspect has to stay one in a run of this many steps, or of `--max-steps`
/// twice over. It is looked at again after each stretch.
const CONFIRMING_STEPS: usize = 10_000;
pub const STRETCH: usize = 250;

/// A task that has taken less than this part of the steps counts as asleep. It
/// is woken whenever this many steps have passed.
const SLEEPY: usize = 50;
const STEPS_BETWEEN_WAKINGS: usize = 10;

/// The suspects of a run that has been cut by its steps.
pub fn find(execution: &mut Execution) -> Result<Vec<Snapshot>, Unfit> {
    let steps = execution.state.steps;
    if steps < FEWEST_STEPS {
        return Ok(vec![]);
    }
    stuck_since(execution, steps / 2)
}

/// Lets the run go on for so many steps, and returns the tasks that get nowhere
/// after the first quarter of them.
pub fn stuck_in_stretch(
    execution: &mut Execution,
    fair: &mut Fair,
    length: usize,
) -> Result<Vec<Snapshot>, Unfit> {
    let start = execution.state.steps;
    execution.cut_at(execution.limits.max_steps.min(start + length));
    fair.drive(execution)?;
    stuck_since(execution, start + length / 4)
}

/// The tasks that have got nowhere since that step.
fn stuck_since(
    execution: &mut Execution,
    step: usize,
) -> Result<Vec<Snapshot>, Unfit> {
    if !execution.is_cut_by_steps() {
        return Ok(vec![]);
    }
    let snapshots = execution.snapshots()?;
    let is_call = |it: &Action| matches!(it, Action::Call { .. });
    let polls = |snapshot: &Snapshot| {
        let polls = snapshot
            .polls
            .clone()
            .filter(|it| it.since <= step && step < snapshot.last_step);
        polls.map(|it| it.actions).unwrap_or_default()
    };
    let somebody_calls_in_vain =
        snapshots.iter().any(|it| polls(it).iter().any(is_call));
    let is_stuck = |snapshot: &&Snapshot| {
        let task = snapshot.task;
        match &polls(snapshot)[..] {
            // A wait that has a time limit will end.
            [] => {
                matches!(snapshot.doing, Doing::Queued | Doing::Held)
                    && snapshot.last_step <= step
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
    Ok(snapshots.iter().filter(is_stuck).cloned().collect())
}

/// Lets the run go on, and returns the suspects that stay stuck.
pub fn confirm(
    execution: &mut Execution,
    mut suspects: Vec<Snapshot>,
) -> Result<Vec<Snapshot>, Unfit> {
    let steps = execution.state.steps;
    let is_asleep =
        |it: &Snapshot| it.last_step <= steps / 2 || it.steps < steps / SLEEPY;
    let sleepers = execution.snapshots()?.into_iter().filter(is_asleep);
    let mut waking = Waking {
        sleepers: sleepers.map(|it| it.task).collect(),
        last_waking: 0,
        fair: Fair::default(),
    };
    for _ in (steps..CONFIRMING_STEPS.max(2 * steps)).step_by(STRETCH) {
        if suspects.is_empty() {
            break;
        }
        execution.cut_at(execution.state.steps + STRETCH);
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
            .min_by_key(|it| (it.serial, it.gives_up(), default_order(it)));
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
