//! The steps that could come next, and how a schedule names each.

use super::cast::{Cast, Lane};
use super::event::{Op, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub task: usize,
    pub how: How,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    /// It does what it has stopped before.
    Go,
    /// Its delay ends, or it gives up its call or its select.
    Expire,
    /// The triggering delay of its abortable part ends.
    Trigger,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A task goes on with its own code. This is not counted as a step.
    Resume,
    /// A step that needs no time to pass.
    Act,
    /// The end of a delay.
    Wake,
    GiveUp,
    /// A conditional call of a protected entry. Only the call itself can tell
    /// whether it gives up.
    Poll,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub step: Step,
    pub kind: Kind,
    /// What the task's clock will show.
    pub time: Time,
    /// The older an offer is, the lower.
    pub since: usize,
}

impl Offer {
    /// Whether time stands still for as long as this is possible.
    pub fn is_urgent(&self) -> bool {
        matches!(self.kind, Kind::Resume | Kind::Act)
    }
}

impl Cast {
    pub fn offers(&self) -> Vec<Offer> {
        let mut offers = vec![];
        for &task in &self.alive {
            let lane = &self.lanes[task];
            let mut offer = |how, kind, time: Time| {
                let (step, time) = (Step { task, how }, time.max(lane.clock));
                offers.push(Offer { step, kind, time, since: lane.since });
            };
            if let Some(kind) = self.kind_of_going(task) {
                offer(How::Go, kind, 0);
            }
            // A task's clock cannot pass its own pending trigger.
            if let Some((kind, time)) = self.limit(task)
                && lane.trigger().is_none_or(|end| time.max(lane.clock) < end)
            {
                offer(How::Expire, kind, time);
            }
            if let Some(time) = self.trigger(task) {
                offer(How::Trigger, Kind::GiveUp, time);
            }
        }
        offers
    }

    fn kind_of_going(&self, task: usize) -> Option<Kind> {
        let Lane { op, is_rung, clock, .. } = &self.lanes[task];
        Some(match op {
            Op::Nothing => return None,
            Op::Sleep { .. } if !is_rung => return None,
            Op::Begin | Op::Resume | Op::Return | Op::Sleep { .. } => {
                Kind::Resume
            }
            Op::Call { .. } | Op::Select { .. } if self.is_void(task) => {
                Kind::Resume
            }
            &Op::Call { entry, limit: Some(limit) } if limit <= *clock => {
                let is_closed = self.entries[entry].closed_at.is_some();
                match self.server(entry) {
                    _ if is_closed || self.is_awaited(entry) => Kind::Act,
                    None => Kind::Poll,
                    Some(_) => return None,
                }
            }
            Op::Select { open, has_else: true, .. }
                if open
                    .iter()
                    .all(|&entry| self.entries[entry].queued == 0) =>
            {
                Kind::GiveUp
            }
            _ => Kind::Act,
        })
    }

    /// The time limit that could end the task's wait.
    fn limit(&self, task: usize) -> Option<(Kind, Time)> {
        let lane = &self.lanes[task];
        match lane.op {
            Op::Sleep { limit: Some(time) } if !lane.is_rung => {
                let call = lane.call.map(|call| &self.calls[call]);
                let may_leave =
                    call.is_some_and(|c| c.is_queued && c.may_withdraw);
                if lane.is_delayed {
                    return Some((Kind::Wake, time));
                }
                (lane.accepting.is_some() || may_leave)
                    .then_some((Kind::GiveUp, time))
            }
            // The server could have been late, even one that waits in this run.
            Op::Call { entry, limit: Some(time) } if !self.is_void(task) => {
                self.server(entry)?;
                self.entries[entry]
                    .closed_at
                    .is_none()
                    .then_some((Kind::GiveUp, time))
            }
            _ => None,
        }
    }

    /// A trigger takes effect at a wait. If its time has come, it needs no step
    /// of its own, unless the task sleeps.
    fn trigger(&self, task: usize) -> Option<Time> {
        let lane = &self.lanes[task];
        let time = lane.trigger()?;
        match lane.op {
            Op::Sleep { .. } if !lane.is_rung => Some(time),
            Op::Sleep { .. }
            | Op::Resume
            | Op::Call { .. }
            | Op::Trigger(_)
            | Op::Select { .. }
            | Op::Cancel => (time > lane.clock).then_some(time),
            _ => None,
        }
    }

    /// Whether a schedule may leave the step out, for the task to take by itself.
    pub fn is_quiet(&self, offer: &Offer) -> bool {
        let op = &self.lanes[offer.step.task].op;
        offer.kind == Kind::Resume
            || offer.kind == Kind::Act
                && matches!(
                    op,
                    Op::Select { .. } | Op::Close(_) | Op::Leave | Op::End
                )
    }

    /// The step as a line of a schedule.
    pub fn line(&self, offer: &Offer) -> String {
        let task = offer.step.task;
        let at_entry =
            |verb, entry| format!("{verb} {}", self.entry_label(entry));
        let at_lane = |verb, lane| format!("{verb} {}", self.label(lane));
        let deed = match (offer.kind, &self.lanes[task].op) {
            _ if offer.step.how == How::Trigger => "is interrupted".into(),
            (Kind::Wake, _) => "wakes".into(),
            (Kind::GiveUp, _) => "gives up".into(),
            (Kind::Resume, _) => "goes on".into(),
            (_, &Op::Call { entry, .. } | &Op::Trigger(entry)) => {
                at_entry("calls", entry)
            }
            (_, &Op::Requeue(entry)) => at_entry("requeues to", entry),
            (_, &Op::Count(entry)) => at_entry("counts", entry),
            (_, &Op::Close(entry)) => at_entry("closes", entry),
            (_, &Op::Procedure(object)) => at_lane("changes", object),
            (_, &Op::Function(object)) => at_lane("reads", object),
            (_, &Op::Status(other)) => at_lane("looks at", other),
            (_, &Op::Abort(other)) => at_lane("aborts", other),
            (_, Op::Select { .. }) => "accepts".into(),
            (_, Op::Cancel) => "ends its abortable part".into(),
            (_, Op::Leave) => "leaves its master".into(),
            _ => "ends".into(),
        };
        format!("{} {deed}", self.label(task))
    }
}
