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

/// Whether it gives up while another task could still move.
pub fn is_early<'a>(
    offer: &Offer,
    enabled: impl Iterator<Item = &'a Offer>,
) -> bool {
    offer.gives_up() && !is_due(offer, enabled)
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
    let rivals = state.enabled().filter(|it| it.repeats == 0);
    offer.gives_up()
        && is_due(offer, rivals)
        && state.offers.iter().any(is_held_back)
}

/// Sorts offers as the default run takes them. A task finishes the statement
/// that it is in, then those that were woken go on, then whoever has been ready
/// for longest, and only then does time pass.
pub fn default_order(offer: &Offer) -> (u8, Duration, u64) {
    use Action::*;
    match offer.action {
        Continue | Spawn | Enter { .. } | ServeNext | DropHandle => {
            (0, Duration::ZERO, offer.serial)
        }
        Begin | Resume => (1, Duration::ZERO, offer.serial),
        TryCall { .. } | Wake | GiveUp | Interrupt => {
            (3, offer.time, offer.serial)
        }
        _ => (2, Duration::ZERO, offer.serial),
    }
}
