//! Finds the steps of a run that could have come before an earlier one.
//!
//! There are three kinds.
//!
//! 1. Two steps conflict, and nothing else puts them in order.
//! 2. A step's *gate* was open earlier, and another step shut it. As a rule, a call
//!    of a task is held back until that task accepts, which opens its gate. So two
//!    callers of one entry race in this way, and not in the first.
//! 3. A step was on offer and was never taken, since another took it away: as
//!    an accept takes away its caller's time-out.

use super::history::{History, Transition};
use super::vector_clock::VectorClock;
use crate::rendezvous::control::protocol::Step;

/// Some run has to take another step at this point.
#[derive(Debug, PartialEq)]
pub struct Race {
    pub point: usize,
    /// The steps from there that lead to the other order, and the one that then
    /// wins the race.
    pub reversal: Vec<Step>,
    /// A run that begins with any of these will do: it is on its way to the other
    /// order, or meets the same race later.
    pub initials: Vec<Step>,
}

/// The transitions before `first_new` have been looked at in an earlier run.
pub fn find(history: &History, first_new: usize) -> Vec<Race> {
    let mut races = vec![];
    let end = history.transitions.len();
    for point in 0..end {
        if point >= first_new {
            let taken = history.transitions[point].taken.step;
            let offer = history.points[point].index_of(taken);
            races.extend(with_conflicts(history, point));
            races.extend(at_gate(history, point, offer));
        }
        // An old offer's gate may have been opened by a new step.
        for &offer in &history.points[point + 1].lost {
            races.extend(at_gate(history, point, offer));
            races.extend(for_lost_offer(history, point, offer));
        }
    }
    for offer in 0..history.points[end].state.offers.len() {
        races.extend(at_gate(history, end, offer));
    }
    races
}

/// The first kind, for the step that was taken at `point`.
fn with_conflicts(history: &History, point: usize) -> Vec<Race> {
    let Transition { taken, clock, races_with, .. } =
        &*history.transitions[point];
    let race = |&earlier| reverse(history, earlier, taken.step, clock, point);
    races_with.iter().map(race).collect()
}

/// The second kind, for an offer of that point. Only the last shutting counts:
/// the run that reverses this race finds the one before.
fn at_gate(history: &History, point: usize, offer: usize) -> Option<Race> {
    let offered = &history.points[point].state.offers[offer];
    let gate = offered.gate?;
    let shuts = |&at: &usize| {
        history.is_open(gate, at) && !history.is_open(gate, at + 1)
    };
    let shutter = (0..point).rfind(shuts)?;
    let past = history.past_of(history.offerer(point, offer).as_slice());
    if history.is_in_past(&past, shutter) {
        return None;
    }
    Some(reverse(history, shutter, offered.step, &past, point))
}

/// The third kind, for an offer that the step at `point` took away.
fn for_lost_offer(
    history: &History,
    point: usize,
    offer: usize,
) -> Option<Race> {
    let offered = &history.points[point].state.offers[offer];
    let mut past = VectorClock::default();
    let mut end = point;
    // If its gate was shut, a later step may have opened it regardless.
    if let Some(gate) =
        offered.gate.filter(|&gate| !history.is_open(gate, point))
    {
        let mut later = point..history.transitions.len();
        let opener = later.find(|&at| history.is_open(gate, at + 1))?;
        past = history.past_of(&[opener]);
        if history.is_in_past(&past, point) {
            return None;
        }
        end = opener + 1;
    }
    Some(reverse(history, point, offered.step, &past, end))
}

/// How to have `step` come before the transition at `point`. All that it needs
/// first is in `past`, and lies before `end`.
fn reverse(
    history: &History,
    point: usize,
    step: Step,
    past: &VectorClock,
    end: usize,
) -> Race {
    let mut race = Race { point, reversal: vec![], initials: vec![] };
    for index in point + 1..end {
        let Transition { taken, earliest, .. } = *history.transitions[index];
        let is_needed = history.is_in_past(past, index);
        if is_needed {
            race.reversal.push(taken.step);
        }
        if earliest <= point && (is_needed || taken.is_unavoidable) {
            race.initials.push(taken.step);
        }
    }
    if race.reversal.is_empty() {
        race.initials.push(step);
    }
    race.reversal.push(step);
    race
}

#[cfg(test)]
mod tests;
