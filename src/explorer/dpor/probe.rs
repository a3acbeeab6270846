//! A run that goes on where a bound has cut the search off. The task there may
//! be in a loop that counts its tries, and does something new after the last.
//! Or each try may do something else, as when one line reads each slot of a table.

use std::collections::{HashMap, HashSet};
use std::iter::once;

use super::bounds::{Bounds, Classified, Spent};
use super::history::History;
use super::vector_clock::VectorClock;
use crate::explorer::execution::{Execution, Run, Unfit};
use crate::explorer::strategy::{Retry, Retrying, Strategy};
use crate::rendezvous::control::protocol::{Action, Offer, Step};
use crate::rendezvous::ids::TaskId;

/// The first cutoff at a statement gets a probe with no limit on its tries, and one
/// with each number of tries up to this.
const FEW_TRIES: usize = 16;
/// Each later cutoff there gets one probe, with this many.
const MANY_TRIES: usize = 128;

/// A step that the bounds have kept a run from taking.
pub struct Cutoff {
    /// How many steps of that run lead there.
    point: usize,
    statement: Statement,
    /// What the task can know. Two probes with the same past would, as a rule,
    /// find the same.
    past: VectorClock,
    time_outs_left: usize,
}

/// Who does what, at which line.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Statement(TaskId, Action, Option<String>);

pub struct Probe {
    pub prefix: Vec<Step>,
    retry: Retry,
}

#[derive(Default)]
pub struct Probes {
    to_play: Vec<Probe>,
    /// The statements that have a probe already, and with which pasts.
    probed: HashMap<Statement, HashSet<VectorClock>>,
}

impl Cutoff {
    /// The steps that are cut off at the history's last point, and deserve a probe.
    pub fn find(
        offers: &Classified,
        history: &History,
        bounds: Bounds,
        spent: &Spent,
    ) -> Vec<Self> {
        // A task that has not given up yet does so in another run of the search.
        let has_given_up = |offer: &&Offer| {
            let mut own = history.steps_of(offer.step.task);
            own.any(|it| it.taken.is_early || it.taken.is_due_time_out)
        };
        let mut cut_off = Vec::from_iter(offers.repeating());
        let mut time_outs_left = bounds.time_outs - spent.time_outs;
        if !bounds.is_strict {
            cut_off.extend(offers.too_early.iter().filter(has_given_up));
            time_outs_left = usize::MAX;
        }
        let cutoff = |offer: &Offer| Self {
            point: history.transitions.len(),
            statement: Statement(
                offer.step.task,
                offer.action,
                offer.place.clone(),
            ),
            past: history.clock_of(offer.step.task),
            time_outs_left,
        };
        cut_off.into_iter().map(cutoff).collect()
    }
}

impl Probes {
    /// Adds probes for each of the run's cutoffs that is like no earlier one.
    pub fn add(&mut self, cutoffs: Vec<Cutoff>, run: &Run, bounds: Bounds) {
        for Cutoff { point, statement, past, time_outs_left } in cutoffs {
            let Statement(task, action, _) = statement;
            let pasts = self.probed.entry(statement).or_default();
            let is_first = pasts.is_empty();
            // An endless program keeps making new pasts, so only its first counts.
            if !is_first && bounds.depth.is_some() || !pasts.insert(past) {
                continue;
            }
            let limits = match is_first {
                true => Vec::from_iter(once(usize::MAX).chain(1..=FEW_TRIES)),
                false => vec![MANY_TRIES],
            };
            self.to_play.extend(limits.into_iter().map(|tries| Probe {
                prefix: run.setup.prefix[..point].to_vec(),
                retry: Retry { task, action, tries, time_outs: time_outs_left },
            }));
        }
    }

    pub fn left(&self) -> usize {
        self.to_play.len()
    }

    /// Removes the oldest probes, and returns them.
    pub fn take(&mut self, most: usize) -> Vec<Probe> {
        self.to_play.drain(..most.min(self.to_play.len())).collect()
    }
}

impl Probe {
    /// `execution` has taken the prefix. Returns the task's name, if it could have
    /// gone on giving up.
    pub fn play(
        self,
        execution: &mut Execution,
        bounds: Bounds,
    ) -> Result<Option<String>, Unfit> {
        // The rest of the run is left for what comes after the tries.
        let step_limit =
            execution.state.steps.midpoint(execution.limits.max_steps);
        let mut retrying = Retrying::new(self.retry, step_limit);
        retrying.drive(execution)?;
        let retrier = retrying
            .is_still_giving_up(&execution.state)
            .then(|| execution.names.task(self.retry.task).to_owned());
        bounds.fair().with_pollers_last().drive(execution)?;
        Ok(retrier)
    }
}
