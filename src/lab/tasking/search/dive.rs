//! One run of the search: along a known path, by one new move, and on to an end.

use std::hash::Hasher;
use std::mem::take;

use super::races::{self, Made, Point, Race};
use crate::lab::tasking::footprint::Footprint;
use crate::lab::tasking::moves::Move;
use crate::lab::tasking::offers::{Kind, Step};
use crate::lab::tasking::plan::Plan;
use crate::lab::tasking::process::Unfit;
use crate::lab::tasking::run::Run;
use crate::lab::tasking::story::Ending;

/// A move that an earlier run has made at this point or before it. Making it
/// again repeats that run, until a move that conflicts with it wakes it.
#[derive(Clone)]
pub struct Sleeper {
    pub step: Step,
    footprint: Footprint,
    was_due: bool,
}

#[derive(Default)]
pub struct Dive {
    /// Its last move is the new one. The first dive has none.
    pub path: Vec<Step>,
    /// Of the run up to the new move.
    pub digest: u64,
    pub asleep: Vec<Sleeper>,
}

/// A point that the dive has passed, from that of its new move on.
pub struct Fork {
    pub digest: u64,
    /// What the program was told since the point before.
    pub answers: String,
    pub asleep: Vec<Sleeper>,
    /// The moves that are possible, and those of them that are awake.
    pub possible: Vec<Step>,
    pub awake: Vec<Step>,
    pub made: Sleeper,
    /// No race will show which of the others are needed.
    pub needs_all: bool,
}

pub struct Findings {
    pub forks: Vec<Fork>,
    pub races: Vec<Race>,
}

impl Dive {
    /// Returns `None` if the program does not repeat the path.
    pub fn play(
        &self,
        run: &mut Run,
        mut time_outs: usize,
    ) -> Result<Option<Findings>, Unfit> {
        let new = self.path.len().saturating_sub(1);
        let (mut points, mut made, mut forks) = (vec![], vec![], vec![]);
        let (mut asleep, mut told) = (self.asleep.clone(), 0);
        let (plan, mut is_left) = (run.setup.plan, false);
        run.settle()?;
        run.stage.footprint = Footprint::default();
        while !is_left && run.goes_on() {
            let (now, moves) = (made.len(), run.moves());
            let digest = run.digest.finish();
            let possible = Vec::from_iter(
                moves.iter().filter(|it| it.is_possible(time_outs)),
            );
            let awake = Vec::from_iter(
                possible.iter().copied().filter(|it| is_awake(it, &asleep)),
            );
            let next = match self.path.get(now) {
                Some(_) if now == new && digest != self.digest => {
                    return Ok(None);
                }
                Some(&step) => possible.iter().find(|it| it.offer.step == step),
                None => awake.iter().min_by_key(|it| it.rank()),
            };
            let Some(&&next) = next else {
                is_left = !possible.is_empty();
                break;
            };
            let (openings, answers) = (run.openings(), told..run.answers.len());
            told = answers.end;
            let is_early = run.make(&next)?;
            is_left = is_early && time_outs == 0;
            time_outs -= usize::from(is_early && !is_left);
            let (step, footprint) =
                (next.offer.step, take(&mut run.stage.footprint));
            if now >= new {
                let steps = |moves: &[&Move]| {
                    moves.iter().map(|it| it.offer.step).collect()
                };
                forks.push(Fork {
                    digest,
                    answers: run.answers[answers].to_owned(),
                    asleep: asleep.clone(),
                    possible: steps(&possible),
                    awake: steps(&awake),
                    made: Sleeper {
                        step,
                        footprint: footprint.clone(),
                        was_due: next.is_due,
                    },
                    needs_all: !is_bound(&next, &moves, plan),
                });
                // Had a sleeper gone first, giving up might not have been due.
                let waited_for_all =
                    next.is_due && next.offer.kind != Kind::Wake;
                asleep.retain(|it| {
                    !waited_for_all && !it.footprint.conflicts_with(&footprint)
                });
            }
            let is_bound = next.offer.is_urgent() || !plan.gives_up;
            made.push(Made { step, footprint, is_bound });
            points.push(Point { moves, openings });
        }
        if made.len() < self.path.len() {
            return Ok(None);
        }
        // A run that has ended takes every offer away.
        let is_over = run
            .ending
            .as_ref()
            .is_some_and(|it| !matches!(it, Ending::Cut { .. }));
        let moves = if is_over { vec![] } else { run.moves() };
        points.push(Point { moves, openings: run.openings() });
        if is_left {
            run.ending = None;
        } else {
            run.release()?;
        }
        Ok(Some(Findings { forks, races: races::find(&points, &made, new) }))
    }
}

/// Giving up when it is due is cheaper than early, so it is another move.
fn is_awake(it: &Move, asleep: &[Sleeper]) -> bool {
    let is_cheap = it.is_due && it.offer.kind != Kind::Wake;
    let covers = |sleeper: &Sleeper| {
        sleeper.step == it.offer.step && (sleeper.was_due || !is_cheap)
    };
    !asleep.iter().any(covers)
}

/// Whether this move must come before anybody else can give up for free. If
/// not, a run could leave it out for good, and no race would show that.
fn is_bound(it: &Move, moves: &[Move], plan: &Plan) -> bool {
    let is_wake = |it: &Move| it.offer.kind == Kind::Wake;
    let mut ties = moves.iter().filter(|other| other.is_due && *other != it);
    it.offer.is_urgent()
        || !plan.gives_up
        || it.is_due
            && ties.all(|other| is_wake(it) && is_wake(other) && !plan.polls)
}
