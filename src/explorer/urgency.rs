//! Which steps need time to pass, and when that time has come.
//!
//! A step is judged against its *rivals*. The search and a strict default run leave
//! out the steps of pollers, or a time-out that a poller waits for would never be
//! due. The other strategies leave out none, so they never count too few as early.

use std::time::Duration;

use crate::rendezvous::control::protocol::{Action, Offer, State};

/// Whether it needs no time to pass. Then time stands still until it is taken,
/// unless its task is late.
pub fn is_urgent(offer: &Offer) -> bool {
    offer.action != Action::Wake && !offer.gives_up()
}

/// Whether the time has come for a step that is not urgent: no rival is
/// urgent, and none is earlier. A task that gives up with no wait at all also
/// lets those whose delays end at that same moment go first.
pub fn is_due<'a>(
    offer: &Offer,
    mut rivals: impl Iterator<Item = &'a Offer>,
) -> bool {
    let is_immediate = offer.gives_up() && offer.time == offer.clock;
    let comes_first = |other: &Offer| {
        is_urgent(other)
            || other.time < offer.time
            || other.time == offer.time
                && is_immediate
                && other.action == Action::Wake
    };
    !is_urgent(offer) && !rivals.any(comes_first)
}

/// Whether it gives up while a rival could come sooner. `Bounds::classify` also
/// counts one that repeats with nothing changed.
pub fn is_early<'a>(
    offer: &Offer,
    rivals: impl Iterator<Item = &'a Offer>,
) -> bool {
    offer.gives_up() && !is_due(offer, rivals)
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
pub enum Turn {
    InStatement,
    Woken,
    Ready,
    /// Time passes only when nothing else can happen. A conditional call of an
    /// object waits likewise, since it may give up.
    At(Duration),
}

/// Of two offers with the same turn, the one that has waited longer goes first.
pub fn default_order(offer: &Offer) -> (Turn, u64) {
    use Action::*;
    let turn = match offer.action {
        Continue | Spawn | Enter { .. } | ServeNext | DropHandle => {
            Turn::InStatement
        }
        Begin | Resume => Turn::Woken,
        TryCall { .. } | Wake | GiveUp | Interrupt => Turn::At(offer.time),
        _ => Turn::Ready,
    };
    (turn, offer.serial)
}
