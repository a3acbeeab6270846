//! A run as the search remembers it: its points, and the steps between them.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::bounds::Allowed;
use super::vector_clock::VectorClock;
use crate::rendezvous::control::protocol::*;
use crate::rendezvous::ids::TaskId;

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
    /// The first point after all the steps that enable it or conflict with it.
    pub earliest: usize,
    /// The earlier transitions that conflict with it, and that nothing else puts
    /// before it. Each is a race.
    pub races_with: Vec<usize>,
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
        let enablers = self.enablers(taken.step, &footprint);
        let conflicts = self.conflicts(&footprint);
        let last_cause = enablers.iter().chain(&conflicts).max();
        let earliest = last_cause.map_or(0, |cause| cause + 1);

        let mut clock = self.past_of(&enablers);
        let mut races_with = vec![];
        // From the latest back, so that one which is before a later one is passed over.
        for &other in conflicts.iter().rev() {
            if !self.is_in_past(&clock, other) {
                races_with.push(other);
                clock.join(&self.transitions[other].clock);
            }
        }
        // The task's own last step is among those, unless the program has exited.
        clock.join(&self.clock_of(taken.step.task));
        clock.tick(taken.step.task);
        let new = Transition { taken, footprint, clock, earliest, races_with };
        self.push(Arc::new(new));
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

    /// The transitions without which the step could not be taken now: the one that
    /// offered it, the one that opened its gate, and those that it has awaited.
    fn enablers(&self, step: Step, footprint: &[Touch]) -> Vec<usize> {
        let now = self.transitions.len();
        let offer = self.points[now].index_of(step);
        let mut enablers = Vec::from_iter(self.offerer(now, offer));
        if let Some(gate) = self.points[now].state.offers[offer].gate {
            enablers.extend((0..now).rfind(|&at| !self.is_open(gate, at)));
        }
        for &touch in footprint.iter().filter(|it| it.access == Access::Await) {
            enablers.extend(self.predecessors(touch));
        }
        enablers
    }

    /// The transitions that conflict with the footprint, in order.
    fn conflicts(&self, footprint: &[Touch]) -> BTreeSet<usize> {
        let touches = footprint.iter().filter(|it| it.access != Access::Await);
        touches.flat_map(|&it| self.predecessors(it)).collect()
    }

    /// The accesses that this one has to follow. Those before the last write are
    /// left out: they are in that write's past.
    fn predecessors(&self, touch: Touch) -> Vec<usize> {
        let earlier = self.accesses.get(&touch.resource).into_iter().flatten();
        let mut found = vec![];
        for &(index, access) in earlier.rev() {
            if touch.access.follows(access) {
                found.push(index);
            }
            if access == Access::Write {
                break;
            }
        }
        found
    }

    /// The task's transitions, the latest first.
    pub fn steps_of(&self, task: TaskId) -> impl Iterator<Item = &Transition> {
        let all = self.transitions.iter().rev().map(Arc::as_ref);
        all.filter(move |it| it.taken.step.task == task)
    }

    /// All that happens before the task's next step, as far as its last one goes.
    pub fn clock_of(&self, task: TaskId) -> VectorClock {
        let last = self.steps_of(task).next();
        last.map(|it| it.clock.clone()).unwrap_or_default()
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
