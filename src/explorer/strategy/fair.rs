//! The default run. Time passes when everybody waits, or has been busy for long.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Strategy;
use crate::explorer::execution::Names;
use crate::explorer::urgency::{
    default_order, is_early, is_urgent, without_repeats,
};
use crate::rendezvous::control::protocol::{
    Action, Choice, Offer, State, Step,
};
use crate::rendezvous::ids::TaskId;

/// After this many steps that took no time, time passes all the same. If the tasks
/// stay busy, it passes ever sooner, down to the second figure.
const BUSY_STEPS: usize = 500;
const FEWEST_BUSY_STEPS: usize = 10;

/// It also passes after this many repeated looks in a row.
const POLLS: usize = 20;

pub struct Fair {
    /// Whether a task may give up while another could still move.
    may_give_up_early: bool,
    /// Whether a task that repeats a look waits until nobody else can move.
    has_pollers_last: bool,
    /// The latest time of any step so far.
    now: Duration,
    busy_steps: usize,
    most_busy_steps: usize,
    polls: usize,
    /// Offers with a lower `serial` were there when the count of steps began.
    counted_from: u64,
    /// The triggering delay that each task passed by in its last step. A busy task
    /// offers one only at the end of each action.
    triggers: BTreeMap<TaskId, Offer>,
    /// Such a trigger, which is to be taken when it is next on offer.
    overdue_trigger: Option<Step>,
}

impl Fair {
    pub fn new(may_give_up_early: bool) -> Self {
        Self {
            may_give_up_early,
            has_pollers_last: false,
            now: Duration::ZERO,
            busy_steps: 0,
            most_busy_steps: BUSY_STEPS,
            polls: 0,
            counted_from: 0,
            triggers: BTreeMap::new(),
            overdue_trigger: None,
        }
    }

    /// Then a run that is cut is not just one in which a task polls for long.
    pub fn with_pollers_last(self) -> Self {
        Self { has_pollers_last: true, ..self }
    }

    /// Returns the step that is overdue, if there is one and it can be taken now.
    fn let_time_pass<'a>(&mut self, state: &'a State) -> Option<&'a Offer> {
        let overdue = self.overdue(state);
        self.most_busy_steps = FEWEST_BUSY_STEPS.max(self.most_busy_steps / 2);
        self.count_anew(state);
        let offer = state.offer(overdue?);
        self.overdue_trigger = overdue.filter(|_| offer.is_none());
        offer
    }

    /// The first of the steps that busy tasks have kept from happening.
    fn overdue(&self, state: &State) -> Option<Step> {
        let can_go_on = |offer: &Offer| {
            let go = Step { choice: Choice::Go, ..offer.step };
            offer.step != go && state.offer(go).is_some()
        };
        let is_overdue = |offer: &&Offer| {
            let has_waited = offer.serial < self.counted_from
                || !is_urgent(offer) && offer.time > self.now;
            has_waited
                && (self.may_give_up_early || !offer.gives_up())
                && (offer.action == Action::Interrupt || !can_go_on(offer))
        };
        let offers = state.enabled().chain(self.triggers.values());
        let first =
            offers.filter(is_overdue).min_by_key(|it| default_order(it));
        first.map(|it| it.step)
    }

    fn note_trigger(&mut self, task: TaskId, state: &State) {
        match state.offer(Step { task, choice: Choice::Trigger { rank: 0 } }) {
            Some(trigger) => self.triggers.insert(task, trigger.clone()),
            None => self.triggers.remove(&task),
        };
    }

    fn count_anew(&mut self, state: &State) {
        self.busy_steps = 0;
        self.polls = 0;
        self.overdue_trigger = None;
        self.counted_from =
            state.offers.iter().map(|it| it.serial + 1).max().unwrap_or(0);
    }
}

impl Default for Fair {
    fn default() -> Self {
        Self::new(true)
    }
}

impl Strategy for Fair {
    fn choose(&mut self, state: &State, _: &Names) -> Option<Step> {
        let is_last = |it: &Offer| self.has_pollers_last && it.repeats > 0;
        let is_allowed = |it: &&Offer| {
            self.may_give_up_early || !is_early(it, without_repeats(state))
        };
        let mut next = state
            .enabled()
            .filter(is_allowed)
            .min_by_key(|it| (is_last(it), default_order(it)))?;
        if let Some(trigger) =
            self.overdue_trigger.and_then(|it| state.offer(it))
        {
            next = trigger;
            self.count_anew(state);
        } else if !is_urgent(next) && next.time > self.now {
            self.most_busy_steps = BUSY_STEPS;
            self.count_anew(state);
        } else if next.action.is_counted() {
            self.busy_steps += 1;
            self.polls = if next.repeats > 0 { self.polls + 1 } else { 0 };
            if self.busy_steps > self.most_busy_steps || self.polls >= POLLS {
                next = self.let_time_pass(state).unwrap_or(next);
            }
        }
        if !next.action.is_internal() {
            self.note_trigger(next.step.task, state);
        }
        self.now = self.now.max(next.time);
        Some(next.step)
    }
}
