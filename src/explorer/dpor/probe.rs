//! A run that goes on where a bound has cut the search off. The task there may
//! be in a loop that counts its tries, and does something new after the last.

use super::bounds::{Bounds, Classified, Spent};
use super::history::History;
use super::vector_clock::VectorClock;
use crate::rendezvous::control::protocol::{Action, Offer};
use crate::rendezvous::ids::TaskId;

pub struct Probe {
    /// How many steps of its run lead there.
    pub point: usize,
    pub task: TaskId,
    pub action: Action,
    /// What the task can know. Two probes with the same past would, as a rule,
    /// find the same.
    pub past: VectorClock,
    pub time_outs_left: usize,
}

impl Probe {
    /// Those that are called for at the last point of the history.
    pub fn needed(
        classified: &Classified,
        history: &History,
        bounds: Bounds,
        spent: &Spent,
    ) -> Vec<Self> {
        let own_steps = |offer: &Offer| {
            let task = offer.step.task;
            history
                .transitions
                .iter()
                .rev()
                .filter(move |it| it.taken.step.task == task)
        };
        // A task that has not given up yet does so in another run of the search.
        let has_given_up = |offer: &&Offer| {
            own_steps(offer)
                .any(|it| it.taken.is_early || it.taken.is_due_time_out)
        };
        let mut offers = Vec::from_iter(&classified.polling);
        let mut time_outs_left = bounds.time_outs - spent.time_outs;
        if !bounds.is_strict {
            offers.extend(classified.too_early.iter().filter(has_given_up));
            time_outs_left = usize::MAX;
        }
        let probe = |offer: &Offer| Self {
            point: history.transitions.len(),
            task: offer.step.task,
            action: offer.action,
            past: own_steps(offer)
                .next()
                .map(|it| it.clock.clone())
                .unwrap_or_default(),
            time_outs_left,
        };
        offers.into_iter().map(probe).collect()
    }
}
