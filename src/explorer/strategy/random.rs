//! A random run, the same for the same seed.

use std::collections::HashMap;

use fastrand::Rng;

use super::Strategy;
use crate::explorer::execution::Names;
use crate::explorer::urgency::{is_due, is_early, is_urgent};
use crate::rendezvous::control::protocol::{Offer, State, Step};
use crate::rendezvous::ids::TaskId;

/// The odds differ from run to run, so that some keep a task back for long, and
/// some let time pass at odd moments.
pub struct Random {
    rng: Rng,
    /// A task's weight is a power of two, with at most this exponent.
    bias: u32,
    weights: HashMap<TaskId, u32>,
    /// The chance that a step may be one whose time has not come.
    haste: f32,
    time_outs_left: usize,
    /// It chooses this many steps.
    length: usize,
}

impl Random {
    pub fn new(seed: u64, time_outs: usize, length: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let bias = 3 * rng.u32(..3);
        let haste = [0.01, 0.1, 0.5][rng.u8(..3) as usize];
        Self {
            rng,
            bias,
            weights: HashMap::new(),
            haste,
            time_outs_left: time_outs,
            length,
        }
    }

    fn weight(&mut self, task: TaskId) -> u32 {
        *self
            .weights
            .entry(task)
            .or_insert_with(|| 1 << self.rng.u32(..=self.bias))
    }
}

impl Strategy for Random {
    fn choose(&mut self, state: &State, _: &Names) -> Option<Step> {
        if state.steps >= self.length {
            return None;
        }
        // To stop there would, as a rule, only make the run harder to read.
        if let Some(offer) = state.enabled().find(|it| it.action.is_internal())
        {
            return Some(offer.step);
        }
        let is_hasty = self.rng.f32() < self.haste;
        let may_give_up = self.time_outs_left > 0;
        let is_candidate = |it: &&Offer| {
            is_urgent(it)
                || is_due(it, state.enabled())
                || is_hasty && (may_give_up || !it.gives_up())
        };
        let mut chosen = None;
        let mut total = 0;
        // Each replaces the choice so far, with its share of the weight so far.
        for offer in state.enabled().filter(is_candidate) {
            let weight = self.weight(offer.step.task);
            total += weight;
            if self.rng.u32(..total) < weight {
                chosen = Some(offer);
            }
        }
        let chosen = chosen?;
        if is_early(chosen, state.enabled()) {
            self.time_outs_left -= 1;
        }
        Some(chosen.step)
    }
}
