//! A run as the search remembers it: its points, and the steps between them.

use std::collections::HashMap;
use std::sync::Arc;

use super::bounds::Allowed;
use super::vector_clock::VectorClock;
use crate::rendezvous::control::protocol::*;

/// A state of the program, between two steps.
pub struct Point {
    /// Without the offers of tasks that poll, or have gone deep enough.
    pub state: State,
    pub allowed: Vec<Allowed>,
    /// For each offer, the point since which it has been on offer.
    pub offered_at: Vec<usize>,
    /// The offers of the point before that are gone, though they were not taken.
    pub lost: Vec<usize>,
}

/// The step from one point to the next.
pub struct Transition {
    pub taken: Allowed,
    pub footprint: Vec<Touch>,
    /// The steps that happen before it, and itself.
    pub clock: VectorClock,
    /// It could have been taken at this point, as far as those steps go.
    pub earliest: usize,
}

/// Transition `n` leads from point `n` to point `n + 1`.
#[derive(Default)]
pub struct History {
    pub points: Vec<Arc<Point>>,
    pub transitions: Vec<Arc<Transition>>,
    /// The transitions that have touched each resource, in order.
    accesses: HashMap<Resource, Vec<(usize, Access)>>,
}

/// Whether the order of two steps can matter.
pub fn conflict(a: &[Touch], b: &[Touch]) -> bool {
    let clash = |x: &Touch, y: &Touch| {
        x.resource == y.resource && x.access.conflicts_with(y.access)
    };
    a.iter().any(|x| b.iter().any(|y| clash(x, y)))
}

/// A select that would take `else` is another offer once it has a caller.
fn is_same(a: &Offer, b: &Offer) -> bool {
    (a.step, a.serial, a.action, a.gate) == (b.step, b.serial, b.action, b.gate)
}

impl Point {
    pub fn allows(&self, step: Step) -> Option<Allowed> {
        self.allowed.iter().copied().find(|it| it.step == step)
    }

    pub fn index_of(&self, step: Step) -> usize {
        let index = self.state.offers.iter().position(|it| it.step == step);
        index.expect("the step is on offer")
    }
}

impl History {
    pub fn add_point(&mut self, state: State, allowed: Vec<Allowed>) {
        let now = self.points.len();
        let mut offered_at = vec![now; state.offers.len()];
        let mut lost = vec![];
        if let (Some(before), Some(last)) =
            (self.points.last(), self.transitions.last())
        {
            for (index, offer) in before.state.offers.iter().enumerate() {
                match state.offers.iter().position(|it| is_same(it, offer)) {
                    Some(same) => offered_at[same] = before.offered_at[index],
                    None if offer.step != last.taken.step => lost.push(index),
                    None => {}
                }
            }
        }
        self.points.push(Arc::new(Point { state, allowed, offered_at, lost }));
    }

    /// Adds the step that was taken at the last point.
    pub fn add_transition(&mut self, taken: Allowed, footprint: Vec<Touch>) {
        let now = self.transitions.len();
        let mut causes = self.enablers(now, taken.step, &footprint);
        causes.extend(self.conflicts(now, &footprint));
        let mut clock = self.past_of(&causes);
        // The task's own last step is among them, unless the program has exited.
        let task = taken.step.task;
        if let Some(own) =
            self.transitions.iter().rfind(|it| it.taken.step.task == task)
        {
            clock.join(&own.clock);
        }
        clock.tick(task);
        let earliest = causes.iter().map(|cause| cause + 1).max().unwrap_or(0);
        self.push(Arc::new(Transition { taken, footprint, clock, earliest }));
    }

    pub fn push(&mut self, transition: Arc<Transition>) {
        for touch in &transition.footprint {
            let accesses = self.accesses.entry(touch.resource).or_default();
            accesses.push((self.transitions.len(), touch.access));
        }
        self.transitions.push(transition);
    }

    /// The transition after which an offer of that point first appeared.
    pub fn offerer(&self, point: usize, offer: usize) -> Option<usize> {
        self.points[point].offered_at[offer].checked_sub(1)
    }

    /// The transitions without which the step could not be taken at that point:
    /// the one that offered it, the one that opened its gate, those it awaited.
    pub fn enablers(
        &self,
        point: usize,
        step: Step,
        footprint: &[Touch],
    ) -> Vec<usize> {
        let offer = self.points[point].index_of(step);
        let mut enablers = Vec::from_iter(self.offerer(point, offer));
        if let Some(gate) = self.points[point].state.offers[offer].gate {
            enablers.extend((0..point).rfind(|&at| !self.is_open(gate, at)));
        }
        for &touch in footprint.iter().filter(|it| it.access == Access::Await) {
            enablers.extend(self.predecessors(touch, point));
        }
        enablers
    }

    /// The transitions before that point that conflict with the footprint. Those
    /// before the last write of a resource are left out: they are in its past.
    pub fn conflicts(&self, point: usize, footprint: &[Touch]) -> Vec<usize> {
        let touches = footprint.iter().filter(|it| it.access != Access::Await);
        let mut found = Vec::from_iter(
            touches.flat_map(|&it| self.predecessors(it, point)),
        );
        found.sort();
        found.dedup();
        found
    }

    fn predecessors(&self, touch: Touch, point: usize) -> Vec<usize> {
        let accesses =
            self.accesses.get(&touch.resource).map_or(&[][..], Vec::as_slice);
        let earlier = &accesses[..accesses.partition_point(|it| it.0 < point)];
        let mut found = vec![];
        for &(index, access) in earlier.iter().rev() {
            if touch.access.follows(access) {
                found.push(index);
            }
            if access == Access::Write {
                break;
            }
        }
        found
    }

    pub fn past_of(&self, transitions: &[usize]) -> VectorClock {
        let mut past = VectorClock::default();
        for &index in transitions {
            past.join(&self.transitions[index].clock);
        }
        past
    }

    pub fn is_in_past(&self, past: &VectorClock, index: usize) -> bool {
        let Transition { taken, clock, .. } = &*self.transitions[index];
        past.steps_of(taken.step.task) >= clock.steps_of(taken.step.task)
    }

    pub fn is_open(&self, gate: Gate, point: usize) -> bool {
        self.points[point].state.is_open(gate)
    }
}
