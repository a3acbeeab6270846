//! The points at which the search still has a move to try. A point is forgotten
//! once nothing below it is left, so memory does not grow with the runs.

use std::cell::RefCell;
use std::iter::successors;
use std::rc::Rc;

use super::dive::{Dive, Findings, Fork, Sleeper};
use super::races::Race;
use crate::lab::tasking::offers::Step;

/// How much the program may be told ahead: what any socket holds unread.
const MOST_AHEAD: usize = 8000;

pub struct Node {
    /// The point before, and the move from there.
    parent: Option<(Rc<Node>, Step)>,
    depth: usize,
    digest: u64,
    answers: String,
    possible: Vec<Step>,
    awake: Vec<Step>,
    /// Those that it came with, then each move that has been made here.
    asleep: RefCell<Vec<Sleeper>>,
    /// The moves that have been made here or will be, and those that will be.
    chosen: RefCell<Vec<Step>>,
    to_try: RefCell<Vec<Step>>,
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

/// Where a dive leaves the tree. The first starts from nothing.
pub type Branch = Option<Rc<Node>>;

pub struct Tree(Vec<Branch>);

/// From the first point down to this one.
fn path_to(branch: &Branch) -> Vec<Rc<Node>> {
    let up = |node: &Rc<Node>| node.parent.as_ref().map(|(it, _)| it.clone());
    let mut path = Vec::from_iter(successors(branch.clone(), up));
    path.reverse();
    path
}

impl Tree {
    pub fn new() -> Self {
        Self(vec![None])
    }

    pub fn is_exhausted(&self) -> bool {
        self.0.is_empty()
    }

    /// One dive from each of the deepest points, with the answers to send ahead.
    pub fn dives(&mut self, most: usize) -> Vec<(Branch, Dive, String)> {
        self.0.sort_by_key(|branch| branch.as_ref().map(|node| node.depth));
        let branches = self.0.split_off(self.0.len().saturating_sub(most));
        let dive = |branch: Branch| {
            let Some(node) = &branch else {
                return (branch, Dive::default(), String::new());
            };
            let (nodes, mut to_try) =
                (path_to(&branch), node.to_try.borrow_mut());
            let steps =
                nodes.iter().filter_map(|it| Some(it.parent.as_ref()?.1));
            let path = steps.chain(to_try.pop()).collect();
            self.0.extend((!to_try.is_empty()).then(|| branch.clone()));
            let mut ahead = String::new();
            for node in &nodes {
                if ahead.len() + node.answers.len() > MOST_AHEAD {
                    break;
                }
                ahead += &node.answers;
            }
            let asleep = node.asleep.borrow().clone();
            (branch.clone(), Dive { path, digest: node.digest, asleep }, ahead)
        };
        branches.into_iter().rev().map(dive).collect()
    }

    pub fn grow(
        &mut self,
        branch: &Branch,
        Findings { forks, races }: Findings,
    ) {
        let (mut path, mut forks) = (path_to(branch), forks.into_iter());
        let mut parent = None;
        if let Some((node, fork)) =
            branch.clone().and_then(|it| Some((it, forks.next()?)))
        {
            parent = Some((node.clone(), fork.made.step));
            node.asleep.borrow_mut().push(fork.made);
        }
        for Fork {
            digest,
            answers,
            mut asleep,
            possible,
            awake,
            made,
            needs_all,
        } in forks
        {
            let step = made.step;
            asleep.push(made);
            let node = Rc::new(Node {
                parent,
                depth: path.len(),
                digest,
                answers,
                possible,
                awake,
                asleep: asleep.into(),
                chosen: vec![step].into(),
                to_try: RefCell::default(),
            });
            for &other in
                node.awake.iter().filter(|&&it| needs_all && it != step)
            {
                self.choose(&node, other);
            }
            parent = Some((node.clone(), step));
            path.push(node);
        }
        for Race { point, wanted, enough } in races {
            let node = &path[point];
            let is_covered = |step: &Step| {
                node.chosen.borrow().contains(step)
                    || node.possible.contains(step)
                        && !node.awake.contains(step)
            };
            if !wanted.iter().chain(&enough).any(is_covered)
                && let Some(&step) =
                    wanted.iter().find(|it| node.awake.contains(it))
            {
                self.choose(node, step);
            }
        }
    }

    fn choose(&mut self, node: &Rc<Node>, step: Step) {
        node.chosen.borrow_mut().push(step);
        let mut to_try = node.to_try.borrow_mut();
        self.0.extend(to_try.is_empty().then(|| Some(node.clone())));
        to_try.push(step);
    }
}
