//! The steps that the search chooses between. A *move* is a step with all that
//! follows it unseen, so that a whole rendezvous is one move.
//!
//! A call is *held back* until its server waits at that entry. This loses no
//! outcome: the caller is blocked either way, and nobody can see the queue.

use super::event::Op;
use super::offers::{How, Kind, Offer, Step};
use super::process::Unfit;
use super::run::Run;
use super::story::Ending;

#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub offer: Offer,
    /// What it is held back by.
    pub gate: Option<Gate>,
    /// Its gate is open, if it has one.
    pub is_open: bool,
    /// Nothing else could happen first, so giving up costs nothing.
    pub is_due: bool,
    /// The master whose tasks it has waited for.
    pub awaited: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Gate {
    pub server: usize,
    pub entry: usize,
    pub is_timed: bool,
    pub is_conditional: bool,
}

/// An entry that its task waits at, and whether that select has an `else`.
pub type Opening = (usize, bool);

impl Gate {
    /// A conditional call never meets an `else`.
    pub fn is_open(&self, openings: &[Opening]) -> bool {
        openings.contains(&(self.entry, false))
            || !self.is_conditional && openings.contains(&(self.entry, true))
    }
}

impl Move {
    /// Whether it can be made with so many early time-outs left.
    pub fn is_possible(&self, time_outs: usize) -> bool {
        self.is_open
            && (self.offer.kind != Kind::GiveUp || self.is_due || time_outs > 0)
    }

    /// Time passes only when everybody waits, and the oldest goes first.
    pub fn rank(&self) -> impl Ord + use<> {
        let Offer { time, since, step, .. } = self.offer;
        (Some(time).filter(|_| !self.offer.is_urgent()), since, step.how as u8)
    }
}

impl Run<'_> {
    pub(super) fn openings(&self) -> Vec<Opening> {
        let (cast, mut openings) = (&self.stage.cast, vec![]);
        for &task in &cast.alive {
            let lane = &cast.lanes[task];
            let (open, has_else) = match (&lane.accepting, &lane.op) {
                (Some((open, _)), _) => (open, false),
                (_, Op::Select { open, has_else: true, .. })
                    if !cast.is_void(task) =>
                {
                    (open, true)
                }
                _ => continue,
            };
            openings.extend(open.iter().map(|&entry| (entry, has_else)));
        }
        openings
    }

    pub fn moves(&self) -> Vec<Move> {
        let (cast, openings) = (&self.stage.cast, self.openings());
        let mut offers = self.offers();
        // A conditional call that cannot be served now may be in another order.
        for offer in offers.clone() {
            let step = Step { how: How::Go, ..offer.step };
            if self.gate(step.task).is_some()
                && offers.iter().all(|it| it.step != step)
            {
                let time = cast.lanes[step.task].clock;
                offers.push(Offer { step, kind: Kind::Act, time, ..offer });
            }
        }
        let as_move = |offer: Offer| {
            let Step { task, how } = offer.step;
            let gate = self.gate(task).filter(|_| how == How::Go);
            let is_open = gate.is_none_or(|gate| {
                gate.is_open(&openings)
                    || cast.entries[gate.entry].closed_at.is_some()
            });
            let awaited =
                cast.lanes[task].awaited.filter(|_| offer.kind == Kind::Resume);
            Move { offer, gate, is_open, is_due: false, awaited }
        };
        let mut moves: Vec<_> = offers.into_iter().map(as_move).collect();
        let open = moves.iter().filter(|it| it.is_open).map(|it| it.offer);
        let first =
            open.map(|it| Some(it.time).filter(|_| !it.is_urgent())).min();
        for it in &mut moves {
            it.is_due =
                first == Some(Some(it.offer.time)) && !it.offer.is_urgent();
        }
        moves
    }

    fn gate(&self, task: usize) -> Option<Gate> {
        let cast = &self.stage.cast;
        let Op::Call { entry, limit } = cast.lanes[task].op else {
            return None;
        };
        let server = cast.server(entry).filter(|_| !cast.is_void(task))?;
        let is_conditional =
            limit.is_some_and(|time| time <= cast.lanes[task].clock);
        let is_held = is_conditional || !self.setup.plan.counts(cast, server);
        is_held.then_some(Gate {
            server,
            entry,
            is_timed: limit.is_some(),
            is_conditional,
        })
    }

    /// Returns whether it gave up early.
    pub(super) fn make(&mut self, it: &Move) -> Result<bool, Unfit> {
        let gave_up = self.gives_up_in(&it.offer)?;
        // A select with `else` has waited for this call, in place of the call.
        if let Some(gate) = it.gate
            && self.stage.cast.entries[gate.entry].queued > 0
        {
            let step = Step { task: gate.server, how: How::Go };
            self.take_if(|_, offer| offer.step == step)?;
        }
        self.settle()?;
        Ok(gave_up && !it.is_due)
    }

    /// Takes the step, and returns whether its task gave up.
    pub fn gives_up_in(&mut self, offer: &Offer) -> Result<bool, Unfit> {
        let call = self.stage.cast.calls.len();
        self.take(offer)?;
        Ok(match offer.kind {
            Kind::Poll => self.withdrawn == Some(call),
            kind => kind == Kind::GiveUp,
        })
    }

    /// A task that has been started runs to its first stop before any choice.
    pub fn is_beginning(&self, offer: &Offer) -> bool {
        self.stage.cast.lanes[offer.step.task].op == Op::Begin
    }

    /// Takes the steps that nobody can tell the time of.
    pub(super) fn settle(&mut self) -> Result<(), Unfit> {
        while self.goes_on() && self.take_if(Self::is_unseen)? {}
        Ok(())
    }

    fn is_unseen(&self, offer: &Offer) -> bool {
        let (cast, plan, task) =
            (&self.stage.cast, self.setup.plan, offer.step.task);
        let lane = &cast.lanes[task];
        match (offer.kind, &lane.op) {
            (_, Op::Begin) => true,
            (Kind::Resume, Op::Resume | Op::Sleep { .. })
                if lane.awaited.is_some() =>
            {
                false
            }
            (Kind::Resume, _) => !plan.watched.contains(&lane.name),
            (Kind::Act, Op::Select { has_else: false, .. }) => {
                lane.trigger().is_none() && !plan.counts(cast, task)
            }
            _ => false,
        }
    }

    /// Takes the oldest step that is wanted, if there is one.
    pub fn take_if(
        &mut self,
        is_wanted: impl Fn(&Self, &Offer) -> bool,
    ) -> Result<bool, Unfit> {
        let wanted = self.offers().into_iter().filter(|it| is_wanted(self, it));
        match wanted.min_by_key(|offer| offer.since) {
            Some(offer) if self.ending.is_none() => {
                self.take(&offer).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    /// Lets the held-back calls arrive, so that the kernel sees any deadlock.
    pub(super) fn release(&mut self) -> Result<(), Unfit> {
        let cut =
            self.ending.take_if(|ending| matches!(ending, Ending::Cut { .. }));
        for held in self.moves().iter().filter(|it| !it.is_open) {
            self.take_if(|_, offer| *offer == held.offer)?;
        }
        match (&self.ending, cut) {
            (None, None) => self.stall(),
            (None, cut) => self.ending = cut,
            _ => {}
        }
        Ok(())
    }
}
