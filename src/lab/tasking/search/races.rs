//! Finds, in one run, the pairs of moves whose other order is another schedule.
//!
//! This is dynamic partial-order reduction (Flanagan and Godefroid, 2005), with
//! source sets (Abdulla, Aronis, Jonsson and Sagonas, 2014).

use std::collections::HashMap;

use crate::lab::tasking::footprint::{Footprint, Thing};
use crate::lab::tasking::moves::{Gate, Move, Opening};
use crate::lab::tasking::offers::{How, Step};

/// A state of the run.
pub struct Point {
    pub moves: Vec<Move>,
    pub openings: Vec<Opening>,
}

/// The move from one point to the next.
pub struct Made {
    pub step: Step,
    pub footprint: Footprint,
    /// Every run from its point must make it, or a move that conflicts with it.
    pub is_bound: bool,
}

/// Another move is worth making at this point, unless one of `enough` is made.
pub struct Race {
    pub point: usize,
    /// Any one of these.
    pub wanted: Vec<Step>,
    pub enough: Vec<Step>,
}

/// A vector clock: for each task, one more than its latest move in the past.
#[derive(Clone, Default)]
struct Past(Vec<usize>);

impl Past {
    fn join(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a = *b.max(a));
    }
}

struct History<'a> {
    points: &'a [Point],
    made: &'a [Made],
    /// Of each move, with itself.
    pasts: Vec<Past>,
    /// One more than the latest other move in each one's past.
    latest: Vec<usize>,
    /// The moves that have touched each thing, and whether they changed it.
    touches: HashMap<Thing, Vec<(usize, bool)>>,
    races: Vec<Race>,
}

/// There is one point more than there are moves. Those before `new` have been
/// looked at in an earlier run.
pub fn find(points: &[Point], made: &[Made], new: usize) -> Vec<Race> {
    let (pasts, latest, touches, races) = Default::default();
    let mut history = History { points, made, pasts, latest, touches, races };
    // The moves on offer, each with the past that it was offered after.
    let mut pending: Vec<(Move, Past)> = vec![];
    let mut lost = vec![];
    for (now, point) in points.iter().enumerate() {
        let is_same =
            |a: &Move, b: &Move| a.offer == b.offer && a.gate == b.gate;
        for (it, past) in pending.extract_if(.., |(it, _)| {
            !point.moves.iter().any(|other| is_same(it, other))
        }) {
            if it.offer.step != made[now - 1].step {
                lost.push((it, past, now - 1));
            }
        }
        for it in &point.moves {
            if !pending.iter().any(|(other, _)| is_same(it, other)) {
                pending.push((*it, history.past_of_offer(it)));
            }
        }
        if let Some(Made { step, .. }) = made.get(now) {
            let (it, past) = pending
                .iter()
                .find(|(it, _)| it.offer.step == *step)
                .expect("it was offered");
            history.add(it, past, now >= new);
        }
    }
    for (it, past, by) in lost {
        history.revive(&it, &past, by);
    }
    for (it, past) in pending {
        history.race_at_gate(&it, &past, made.len());
    }
    history.races
}

impl History<'_> {
    fn is_in(&self, past: &Past, index: usize) -> bool {
        past.0.get(self.made[index].step.task).is_some_and(|&n| n > index)
    }

    /// The latest move has made the offer, and perhaps a whole master has.
    fn past_of_offer(&self, it: &Move) -> Past {
        let mut past = self.pasts.last().cloned().unwrap_or_default();
        let master =
            it.awaited.and_then(|m| self.touches.get(&Thing::Master(m)));
        for &(index, _) in master.into_iter().flatten() {
            past.join(&self.pasts[index]);
        }
        past
    }

    /// The latest moves that conflict with this footprint.
    fn conflicts(&self, footprint: &Footprint) -> Vec<usize> {
        let mut found = vec![];
        for (thing, changes) in &footprint.0 {
            let earlier = self.touches.get(thing).into_iter().flatten().rev();
            for &(index, changed) in earlier {
                found.extend((*changes || changed).then_some(index));
                if changed {
                    break;
                }
            }
        }
        found.sort();
        found.dedup();
        found
    }

    fn add(&mut self, it: &Move, offered: &Past, is_new: bool) {
        let now = self.pasts.len();
        let Made { step, footprint, .. } = &self.made[now];
        let conflicts = self.conflicts(footprint);
        if is_new {
            for &index in &conflicts {
                let others = conflicts.iter().filter(|&&other| other != index);
                let mut past = offered.clone();
                others.for_each(|&other| past.join(&self.pasts[other]));
                // The server's own moves are for `race_at_gate`.
                let is_servers =
                    it.gate.is_some_and(|gate| self.changes_door(index, &gate));
                if !self.is_in(&past, index) && !is_servers {
                    self.race(index, *step, &past, now);
                }
            }
            self.race_at_gate(it, offered, now);
        }
        let mut past = offered.clone();
        conflicts.iter().for_each(|&index| past.join(&self.pasts[index]));
        self.latest.push(past.0.iter().copied().max().unwrap_or(0));
        past.0.resize(past.0.len().max(step.task + 1), 0);
        past.0[step.task] = now + 1;
        self.pasts.push(past);
        for &(thing, changes) in &footprint.0 {
            self.touches.entry(thing).or_default().push((now, changes));
        }
    }

    fn changes_door(&self, index: usize, gate: &Gate) -> bool {
        self.made[index].footprint.0.contains(&(Thing::Door(gate.server), true))
    }

    /// A held-back call races with the last move of its server that had its
    /// entry open, and is not in the caller's past.
    fn race_at_gate(&mut self, it: &Move, offered: &Past, now: usize) {
        let Some(gate) = it.gate else { return };
        // Before its server ended, a timed call could have given up.
        let life = self.touches.get(&Thing::Life(gate.server)).cloned();
        let endings =
            life.into_iter().flatten().filter(|&(at, ends)| ends && at < now);
        for (index, _) in endings {
            if gate.is_timed && !self.is_in(offered, index) {
                let step = Step { how: How::Expire, ..it.offer.step };
                self.race(index, step, offered, now);
            }
        }
        let door = self.touches.get(&Thing::Door(gate.server));
        let mut earlier = door.into_iter().flatten().rev();
        let rival = earlier.find(|&&(index, changed)| {
            changed
                && index < now
                && (self.is_in(offered, index)
                    || gate.is_open(&self.points[index].openings))
        });
        if let Some(&(index, _)) =
            rival.filter(|(index, _)| !self.is_in(offered, *index))
        {
            self.race(index, it.offer.step, offered, now);
        }
    }

    /// The move `by` has taken an offer away, which could have come first.
    fn revive(&mut self, it: &Move, offered: &Past, by: usize) {
        let Some(gate) = it.gate else {
            return self.race(by, it.offer.step, offered, by);
        };
        self.race_at_gate(it, offered, by);
        let is_here = |other: &Move| other.offer == it.offer && other.is_open;
        if self.points[by].moves.iter().any(is_here) {
            return self.race(by, it.offer.step, offered, by);
        }
        // Its server may have come to the entry later, and by itself.
        let lets_it_go = |index: usize| {
            let touches = |it| self.made[index].footprint.0.contains(&it);
            gate.is_open(&self.points[index + 1].openings)
                || touches((Thing::Opening(gate.entry), false))
                || touches((Thing::Life(gate.server), true))
        };
        let opener = (by + 1..self.made.len()).find(|&index| {
            self.changes_door(index, &gate)
                && !self.is_in(&self.pasts[index], by)
                && lets_it_go(index)
        });
        if let Some(opener) = opener {
            let mut past = offered.clone();
            past.join(&self.pasts[opener]);
            self.race(by, it.offer.step, &past, opener + 1);
        }
    }

    /// `step`, after its `past`, could have come before the move at `point`. So
    /// a run must begin there with the first of those, or with a move up to
    /// `end` that they all commute with.
    fn race(&mut self, point: usize, step: Step, past: &Past, end: usize) {
        let (mut wanted, mut enough) = (vec![], vec![]);
        for index in
            (point + 1..end).filter(|&index| self.latest[index] <= point)
        {
            let Made { step, is_bound, .. } = self.made[index];
            if self.is_in(past, index) {
                wanted.push(step);
            } else if is_bound {
                enough.push(step);
            }
        }
        if wanted.is_empty() {
            wanted.push(step);
        }
        self.races.push(Race { point, wanted, enough });
    }
}
