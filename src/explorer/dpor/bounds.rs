//! What keeps the search finite: which of the enabled steps it may take.

use std::collections::HashMap;

use crate::explorer::execution::Findings;
use crate::explorer::strategy::Fair;
use crate::explorer::urgency::{is_due, is_urgent};
use crate::rendezvous::control::protocol::{Action, Offer, State, Step};
use crate::rendezvous::ids::TaskId;

#[derive(Clone, Copy)]
pub struct Bounds {
    /// How often a run may give up early.
    pub time_outs: usize,
    /// Whether every run keeps to that, and not only those of the tree.
    pub is_strict: bool,
    /// How many steps each task may take, of those that add depth. Only a program
    /// that may never end has this bound.
    pub depth: Option<usize>,
    /// Whether no step may be taken while an earlier one is enabled.
    pub is_punctual: bool,
}

/// Which bounds have cut a run off.
#[derive(Clone, Copy, Default)]
pub struct BoundsMet {
    pub time_outs: bool,
    pub polling: bool,
    pub depth: bool,
}

/// How much of the bounds a run has used up.
#[derive(Default)]
pub struct Spent {
    pub time_outs: usize,
    depths: HashMap<TaskId, usize>,
}

/// A step that the search may take.
#[derive(Clone, Copy, PartialEq)]
pub struct Allowed {
    pub step: Step,
    /// It gives up when that is due, since nothing else could happen first. That holds
    /// only in this very state, so it conflicts with every other step.
    pub is_due_time_out: bool,
    pub is_early: bool,
    pub adds_depth: bool,
    /// False if a due time-out could be taken first instead. That order would show
    /// as no race, so where a run takes an avoidable step, the tree tries them all.
    pub is_unavoidable: bool,
}

/// The enabled steps of one state, by what the bounds say of them.
#[derive(Default)]
pub struct Classified {
    pub allowed: Vec<Allowed>,
    /// They would only read the same again, so they wait until something has changed.
    pub polling: Vec<Offer>,
    /// They would give up again with nothing changed. That is never due, and the
    /// run has no early time-out left.
    pub retrying: Vec<Offer>,
    /// They would give up early once too often.
    pub too_early: Vec<Offer>,
    pub too_deep: Vec<Offer>,
}

impl Bounds {
    pub fn classify(
        &self,
        state: &State,
        spent: &Spent,
        findings: &Findings,
    ) -> Classified {
        // A poller is set aside, so it keeps no time-out from being due.
        let rivals = || state.enabled().filter(|it| !findings.is_polling(it));
        let is_exhausted = spent.time_outs == self.time_outs;
        let mut offers = Classified::default();
        for offer in state.enabled() {
            let is_polling = findings.is_polling(offer);
            let is_due = !is_polling && is_due(offer, rivals());
            let is_early = offer.gives_up() && !is_due;
            if self.is_too_deep(offer, spent) {
                offers.too_deep.push(offer.clone());
            } else if is_polling && !is_early {
                offers.polling.push(offer.clone());
            } else if is_polling && is_exhausted {
                offers.retrying.push(offer.clone());
            } else if is_early && is_exhausted {
                offers.too_early.push(offer.clone());
            } else if !self.is_punctual
                || rivals().all(|it| offer.time <= it.time)
            {
                offers.allowed.push(Allowed {
                    step: offer.step,
                    is_due_time_out: offer.gives_up() && is_due,
                    is_early,
                    adds_depth: adds_depth(offer.action),
                    is_unavoidable: !findings.may_give_up
                        || is_unavoidable(offer, is_due, rivals()),
                });
            }
        }
        offers
    }

    /// How a run goes on by default, where the search does not choose.
    pub fn fair(&self) -> Fair {
        Fair::new(!self.is_strict)
    }

    pub fn is_too_deep(&self, offer: &Offer, spent: &Spent) -> bool {
        let depth = spent.depths.get(&offer.step.task).copied().unwrap_or(0);
        adds_depth(offer.action) && self.depth == Some(depth)
    }
}

/// An urgent step is unavoidable. So is the earliest of the rest, unless a time-out
/// ties with it.
fn is_unavoidable<'a>(
    offer: &Offer,
    is_due: bool,
    mut rivals: impl Iterator<Item = &'a Offer>,
) -> bool {
    let ties =
        |it: &Offer| it != offer && it.gives_up() && it.time == offer.time;
    is_urgent(offer) || is_due && !rivals.any(ties)
}

/// A server's accepts do not count, since its callers' steps bound them.
fn adds_depth(action: Action) -> bool {
    use Action::*;
    action.is_counted()
        && !matches!(
            action,
            Accept | Requeue { .. } | Enter { .. } | EndPart | End
        )
}

impl Classified {
    /// The steps that repeat an earlier one, and are not allowed.
    pub fn repeating(&self) -> impl Iterator<Item = &Offer> {
        self.polling.iter().chain(&self.retrying)
    }

    pub fn bounds_met(&self) -> BoundsMet {
        BoundsMet {
            time_outs: !self.too_early.is_empty() || !self.retrying.is_empty(),
            polling: !self.polling.is_empty(),
            depth: !self.too_deep.is_empty(),
        }
    }
}

impl Spent {
    pub fn add(&mut self, taken: &Allowed) {
        self.time_outs += usize::from(taken.is_early);
        if taken.adds_depth {
            *self.depths.entry(taken.step.task).or_default() += 1;
        }
    }
}

impl BoundsMet {
    pub fn add(&mut self, other: Self) {
        self.time_outs |= other.time_outs;
        self.polling |= other.polling;
        self.depth |= other.depth;
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::explorer::dpor::fixtures::offer;

    /// For each of these steps, with its time, whether it is unavoidable.
    fn unavoidable(steps: &[(Action, u64)]) -> Vec<bool> {
        let offers = Vec::from_iter(steps.iter().enumerate().map(
            |(task, &(action, time))| Offer {
                action,
                time: Duration::from_secs(time),
                ..offer(task)
            },
        ));
        let judge =
            |it| is_unavoidable(it, is_due(it, offers.iter()), offers.iter());
        offers.iter().map(judge).collect()
    }

    #[test]
    fn a_step_is_avoidable_if_a_due_time_out_could_come_first() {
        use Action::{GiveUp, Resume, Wake};
        assert_eq!(unavoidable(&[(Resume, 5), (GiveUp, 1)]), [true, false]);
        assert_eq!(unavoidable(&[(GiveUp, 1), (GiveUp, 2)]), [true, false]);
        assert_eq!(unavoidable(&[(GiveUp, 1), (GiveUp, 1)]), [false, false]);
        assert_eq!(unavoidable(&[(Wake, 1), (GiveUp, 1)]), [false, true]);
        assert_eq!(unavoidable(&[(Wake, 1), (Wake, 1)]), [true, true]);
    }
}
