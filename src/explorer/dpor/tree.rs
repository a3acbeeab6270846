//! The points at which the search still has a step to try. A point is forgotten
//! once nothing below it is left, so memory does not grow with the runs.

use std::cell::RefCell;
use std::iter::successors;
use std::rc::Rc;
use std::sync::Arc;

use super::branch::{Branch, Growth};
use super::history::{Point, Transition};
use super::races::Race;
use super::sleep_set::SleepSet;
use crate::rendezvous::control::protocol::Step;

pub struct Node {
    /// The node before, and the step from there.
    parent: Option<(Rc<Node>, Arc<Transition>)>,
    depth: usize,
    point: Arc<Point>,
    choices: RefCell<Choices>,
}

struct Choices {
    /// The sleep set that it has inherited, and each step that has been taken here.
    sleep_set: SleepSet,
    /// The steps that have been taken here or will be: the backtrack set.
    backtrack: Vec<Step>,
    /// Those of them that no run has been given yet, each with the steps that are
    /// to follow it.
    to_try: Vec<Vec<Step>>,
}

/// The nodes that have a step to try.
#[derive(Default)]
pub struct Tree(Vec<Rc<Node>>);

impl Tree {
    pub fn steps_to_try(&self) -> usize {
        self.0.iter().map(|node| node.choices.borrow().to_try.len()).sum()
    }

    /// One branch from each of the deepest nodes. A node gives no second one until
    /// the first has been played, since that has to be in the second's sleep set.
    pub fn branches(&mut self, most: usize) -> Vec<(Rc<Node>, Branch)> {
        self.0.sort_by_key(|node| node.depth);
        let deepest = self.0.split_off(self.0.len().saturating_sub(most));
        let mut branches = vec![];
        for node in deepest.into_iter().rev() {
            let path = path_to(&node);
            let parents = path.iter().filter_map(|it| it.parent.as_ref());
            let mut choices = node.choices.borrow_mut();
            let branch = Branch {
                points: path.iter().map(|it| it.point.clone()).collect(),
                transitions: parents.map(|(_, step)| step.clone()).collect(),
                steps: choices.to_try.pop().expect("it has a step to try"),
                sleep_set: choices.sleep_set.clone(),
            };
            if !choices.to_try.is_empty() {
                self.0.push(node.clone());
            }
            branches.push((node.clone(), branch));
        }
        branches
    }

    /// Adds a run that has left the tree at that node, or the first run.
    pub fn grow(&mut self, from: Option<&Rc<Node>>, growth: &Growth) {
        let Growth { history, sleep_sets, races, .. } = growth;
        let mut path = from.map(path_to).unwrap_or_default();
        let first_new = history.transitions.len() - sleep_sets.len();
        for (depth, sleep_set) in (first_new..).zip(sleep_sets) {
            let transition = &history.transitions[depth];
            if depth == path.len() {
                let parent = path.last().map(|it| {
                    (it.clone(), history.transitions[depth - 1].clone())
                });
                let choices = RefCell::new(Choices {
                    sleep_set: sleep_set.clone(),
                    backtrack: vec![transition.taken.step],
                    to_try: vec![],
                });
                let point = history.points[depth].clone();
                let node = Rc::new(Node { parent, depth, point, choices });
                // No race would call for the others; see `Allowed`.
                if !transition.taken.is_unavoidable {
                    self.backtrack_to_all(&node);
                }
                path.push(node);
            }
            path[depth].choices.borrow_mut().sleep_set.add(transition.clone());
        }
        for race in races {
            self.backtrack_for(&path[race.point], race);
        }
    }

    /// A race needs a new run only if no run begins with any of its initials. If
    /// the bounds forbid its first step, `BoundsMet` has noted so at that point.
    fn backtrack_for(&mut self, node: &Rc<Node>, race: &Race) {
        if !race.initials.iter().any(|&step| node.covers(step))
            && node.point.allows(race.reversal[0]).is_some()
        {
            self.backtrack(node, race.reversal.clone());
        }
    }

    fn backtrack_to_all(&mut self, node: &Rc<Node>) {
        for allowed in &node.point.allowed {
            if !node.covers(allowed.step) {
                self.backtrack(node, vec![allowed.step]);
            }
        }
    }

    fn backtrack(&mut self, node: &Rc<Node>, steps: Vec<Step>) {
        let mut choices = node.choices.borrow_mut();
        if choices.to_try.is_empty() {
            self.0.push(node.clone());
        }
        choices.backtrack.push(steps[0]);
        choices.to_try.push(steps);
    }
}

impl Node {
    /// Whether some run takes this step here, or stands for one that does.
    fn covers(&self, step: Step) -> bool {
        let choices = self.choices.borrow();
        choices.backtrack.contains(&step)
            || self
                .point
                .allows(step)
                .is_some_and(|it| choices.sleep_set.has(&it))
    }
}

/// From the first node down to this one.
fn path_to(node: &Rc<Node>) -> Vec<Rc<Node>> {
    let parent =
        |node: &Rc<Node>| node.parent.as_ref().map(|(it, _)| it.clone());
    let mut path = Vec::from_iter(successors(Some(node.clone()), parent));
    path.reverse();
    path
}

/// A long chain would overflow the stack if each node dropped its parent.
impl Drop for Node {
    fn drop(&mut self) {
        let mut parent = self.parent.take();
        while let Some(mut node) = parent.and_then(|(it, _)| Rc::into_inner(it))
        {
            parent = node.parent.take();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explorer::dpor::fixtures::{allowed, offer};
    use crate::rendezvous::control::protocol::{
        Access, Resource, State, Touch,
    };

    #[test]
    fn the_nodes_of_a_very_long_run_are_dropped_without_recursion() {
        let mut growth = Growth::default();
        let touch =
            Touch { resource: Resource::Program, access: Access::Write };
        for serial in 0..100_000 {
            let mut state =
                State { offers: vec![offer(0)], ..State::default() };
            state.offers[0].serial = serial;
            growth.history.add_point(state, vec![allowed(0)]);
            growth.history.add_transition(allowed(0), vec![touch]);
            growth.sleep_sets.push(SleepSet::default());
        }
        Tree::default().grow(None, &growth);
        assert_eq!(Arc::strong_count(&growth.history.points[0]), 1);
    }
}
