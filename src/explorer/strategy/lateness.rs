//! Follows a schedule, and notes who is *late*: whose step is enabled, and has to
//! wait for a step that comes at a later time.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Strategy;
use super::saved::Saved;
use crate::explorer::execution::Names;
use crate::explorer::urgency::default_order;
use crate::rendezvous::control::protocol::{Gate, Offer, State, Step};

pub struct Lateness<'a> {
    pub saved: Saved<'a>,
    /// This task takes its steps in time, whatever the schedule says.
    pub punctual: Option<&'a str>,
    pub late: BTreeMap<String, Duration>,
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
