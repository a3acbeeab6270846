//! Goes past a bound of the search: one task gives up, or polls, as often as it
//! can. If its loop counts its tries, this finds what happens after the last.

use super::Strategy;
use crate::explorer::execution::Names;
use crate::explorer::urgency::{default_order, is_early};
use crate::rendezvous::control::protocol::{Action, Offer, State, Step};
use crate::rendezvous::ids::TaskId;

/// No loop takes more steps than this for one try.
const RECENT_STEPS: usize = 50;

/// Who is to do what again and again.
#[derive(Clone, Copy)]
pub struct Retry {
    pub task: TaskId,
    pub action: Action,
    pub tries: usize,
    /// How many of the tries may be early time-outs.
    pub time_outs: usize,
}

pub struct Retrying {
    /// What is left of it.
    retry: Retry,
    /// It ends at this step, if it has tries left then.
    step_limit: usize,
    /// The step of its latest try.
    last_try: usize,
}

impl Retrying {
    pub fn new(retry: Retry, step_limit: usize) -> Self {
        Self { retry, step_limit, last_try: 0 }
    }

    /// Whether it has come to its last step, and would have gone on.
    pub fn is_still_giving_up(&self, state: &State) -> bool {
        self.retry.action == Action::GiveUp
            && state.steps >= self.step_limit
            && self.last_try + RECENT_STEPS > state.steps
    }
}

impl Strategy for Retrying {
    fn choose(&mut self, state: &State, _: &Names) -> Option<Step> {
        let Retry { task, action, tries, time_outs } = self.retry;
        if tries == 0 || state.steps >= self.step_limit {
            return None;
        }
        let is_early = |offer: &Offer| is_early(offer, state.enabled());
        let is_own = |offer: &Offer| offer.step.task == task;
        let is_a_try = |offer: &Offer| is_own(offer) && offer.action == action;
        let is_allowed = |offer: &&Offer| {
            !is_early(offer) || is_a_try(offer) && time_outs > 0
        };
        // Others move only when this task waits for them.
        let order =
            |it: &&Offer| (!is_a_try(it), !is_own(it), default_order(it));
        let offer = state.enabled().filter(is_allowed).min_by_key(order)?;
        if is_a_try(offer) {
            self.retry.tries -= 1;
            self.last_try = state.steps;
        }
        self.retry.time_outs -= usize::from(is_early(offer));
        Some(offer.step)
    }
}
