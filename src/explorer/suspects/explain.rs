//! From a long run that has suspects to a short schedule that leads to them.

use super::detect::{STRETCH, find, stuck_in_stretch};
use crate::explorer::execution::*;
use crate::explorer::replayer::{Replayer, texts};
use crate::explorer::schedule::Schedule;
use crate::explorer::strategy::Fair;
use crate::rendezvous::control::protocol::{Setup, Snapshot};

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
    let limits = replayer.limits;
    let mut too_few = 0;
    let mut enough = start.prefix.len();
    while too_few < enough {
        let middle = (too_few + enough) / 2;
        let mut execution = Execution::start(
            replayer.workers.launcher(),
            first(middle),
            limits,
        )?;
        let stuck =
            stuck_in_stretch(&mut execution, &mut Fair::default(), STRETCH)?;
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
        let mut others = execution.snapshots()?;
        others.retain(|it| {
            it.last_step > half
                && stuck.iter().all(|other| other.task != it.task)
        });
        let name = |snapshot: &Snapshot| {
            execution.names.task(snapshot.task).to_owned()
        };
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
