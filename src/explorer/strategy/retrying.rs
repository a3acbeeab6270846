//! Goes past a bound of the search: one task gives up, or polls, as often as it
//! can. If its loop counts its tries, this finds what happens after the last.

use super::Strategy;
use super::urgency::{default_order, is_early};
use crate::explorer::execution::Names;
use crate::rendezvous::control::protocol::{Action, Offer, State, Step};
use crate::rendezvous::ids::TaskId;

/// No loop takes more steps than this for one try.
const RECENT_STEPS: usize = 50;

pub struct Retrying {
    pub task: TaskId,
    /// What the task is to do again and again.
    action: Action,
    tries_left: usize,
    time_outs_left: usize,
    /// It ends at this step, if it has tries left then.
    pub last_step: usize,
    /// The step of its latest try.
    last_try: usize,
}

impl Retrying {
    pub fn new(
        task: TaskId,
        action: Action,
        tries: usize,
        time_outs: usize,
    ) -> Self {
        Self {
            task,
            action,
            tries_left: tries,
            time_outs_left: time_outs,
            last_step: usize::MAX,
            last_try: 0,
        }
    }

    /// Whether it has come to its last step, and would have gone on.
    pub fn is_still_giving_up(&self, state: &State) -> bool {
        self.action == Action::GiveUp
            && state.steps >= self.last_step
            && self.last_try + RECENT_STEPS > state.steps
    }
}

impl Strategy for Retrying {
    fn choose(&mut self, state: &State, _: &Names) -> Option<Step> {
        if self.tries_left == 0 || state.steps >= self.last_step {
            return None;
        }
        let is_early = |offer: &Offer| is_early(offer, state.enabled());
        let is_own = |offer: &Offer| offer.step.task == self.task;
        let is_a_try =
            |offer: &Offer| is_own(offer) && offer.action == self.action;
        let is_allowed = |offer: &&Offer| {
            !is_early(offer) || is_a_try(offer) && self.time_outs_left > 0
        };
        // Others move only when this task waits for them.
        let order =
            |it: &&Offer| (!is_a_try(it), !is_own(it), default_order(it));
        let offer = state.enabled().filter(is_allowed).min_by_key(order)?;
        if is_a_try(offer) {
            self.tries_left -= 1;
            self.last_try = state.steps;
        }
        self.time_outs_left -= usize::from(is_early(offer));
        Some(offer.step)
    }
}
