//! Which steps need time to pass, and when that time has come.

use std::time::Duration;

use crate::rendezvous::control::protocol::{Action, Offer, State};

/// Whether it needs no time to pass. Then time stands still until it is taken,
/// unless its task is late.
pub fn is_urgent(offer: &Offer) -> bool {
    offer.action != Action::Wake && !offer.gives_up()
}

/// Whether the time has come for a step that is not urgent: no other offer is
/// urgent, and none is earlier. A task that gives up with no wait at all also
/// lets those whose delays end at that same moment go first.
pub fn is_due<'a>(
    offer: &Offer,
    mut enabled: impl Iterator<Item = &'a Offer>,
) -> bool {
    let is_immediate = offer.gives_up() && offer.time == offer.clock;
    let comes_first = |other: &Offer| {
        is_urgent(other)
            || other.time < offer.time
            || other.time == offer.time
                && is_immediate
                && other.action == Action::Wake
    };
    !is_urgent(offer) && !enabled.any(comes_first)
}

/// Whether it gives up while another step needs no time, or less.
pub fn is_early<'a>(
    offer: &Offer,
    enabled: impl Iterator<Item = &'a Offer>,
) -> bool {
    offer.gives_up() && !is_due(offer, enabled)
}

/// The enabled steps but for those of tasks that may be polling, which keep no
/// time-out from being due.
pub fn without_repeats(state: &State) -> impl Iterator<Item = &Offer> {
    state.enabled().filter(|it| it.repeats == 0)
}

/// Whether it gives up while only calls that are held back could come first.
/// That looks due. But such a call has not been queued, so a later one may still
/// overtake it, as if the time-out had been early.
pub fn is_doubtful(offer: &Offer, state: &State) -> bool {
    let is_held_back = |other: &Offer| {
        other.step.task != offer.step.task
            && is_urgent(other)
            && other.gate.is_some_and(|gate| !state.is_open(gate))
    };
    offer.gives_up()
        && is_due(offer, without_repeats(state))
        && state.offers.iter().any(is_held_back)
}

/// The order in which the default run takes steps.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    InStatement,
    Woken,
    Ready,
    /// Time passes only when nothing else can happen. A conditional call of an
    /// object waits likewise, since it may give up.
    At(Duration),
}

/// Of two offers with one priority, the one that has waited longer goes first.
pub fn default_order(offer: &Offer) -> (Priority, u64) {
    use Action::*;
    let priority = match offer.action {
        Continue | Spawn | Enter { .. } | ServeNext | DropHandle => {
            Priority::InStatement
        }
        Begin | Resume => Priority::Woken,
        TryCall { .. } | Wake | GiveUp | Interrupt => Priority::At(offer.time),
        _ => Priority::Ready,
    };
    (priority, offer.serial)
}
