//! Turns the events of a run into the rows of a [`Story`].

use std::collections::HashMap;
use std::time::Duration;

use super::cast::{Call, Cast, Place};
use super::event::{Event, Op, Time};
use super::offers::{How, Kind, Offer};
use super::stage::Stage;
use super::story::{Column, Deed, Doing, Row, Story};

#[derive(Default)]
pub struct Teller {
    pub story: Story,
    /// Each lane's column.
    columns: HashMap<usize, usize>,
    doing: Vec<Doing>,
    step: usize,
    /// The open alternatives of the select that the running task has begun.
    select: Vec<String>,
    /// The row of the accept that this step began last.
    met: Option<usize>,
    /// Each call that is being requeued, and the lane that had it.
    requeued: HashMap<usize, usize>,
    /// A trigger's task goes on, so what it would be doing is kept here, by its
    /// lane and the depth of the part.
    triggers: HashMap<(usize, usize), (usize, Doing)>,
    /// A call that an abort forestalled, and that was never made.
    void: Option<usize>,
    is_terminating: bool,
    /// Where the running task is in its source.
    place: Option<Place>,
}

/// Who does what, to whom, and the detail.
type Told = (usize, Deed, Option<usize>, String);

impl Teller {
    /// The task is about to take this step, which has that number.
    pub fn begin(
        &mut self,
        stage: &Stage,
        op: &Op,
        offer: &Offer,
        step: usize,
    ) {
        let (cast, me) = (&stage.cast, stage.me);
        (self.step, self.is_terminating, self.met) = (step, false, None);
        self.place = cast.lanes[me].place.clone();
        let told = match (offer.step.how, op) {
            (How::Expire, &Op::Call { entry, .. }) => {
                self.tell(stage, at_entry(cast, me, Deed::Call, entry));
                at_entry(cast, me, Deed::Withdraw, entry)
            }
            _ if offer.kind == Kind::Wake => alone(me, Deed::Wake, ""),
            (How::Expire, _) if cast.lanes[me].accepting.is_some() => {
                alone(me, Deed::TimeOut, "")
            }
            (_, &Op::Procedure(object)) => to(me, Deed::Procedure, object, ""),
            (_, &Op::Function(object)) => to(me, Deed::Function, object, ""),
            (_, &Op::Abort(task)) => to(me, Deed::Abort, task, ""),
            (_, &Op::Status(task)) => to(me, Deed::Status, task, ""),
            (_, &Op::Count(entry)) => {
                let (name, count) =
                    (cast.entry_label(entry), cast.entries[entry].queued);
                let detail = format!("{count} queued at {name}");
                to(me, Deed::Count, cast.owner(entry), &detail)
            }
            (_, Op::Leave) => alone(me, Deed::Leave, ""),
            (_, Op::End) => alone(me, Deed::End, ""),
            (_, Op::Select { open, has_terminate, .. }) => {
                let open = open.iter().map(|&entry| entry_name(cast, entry));
                let terminate = has_terminate.then(|| "`terminate`".to_owned());
                return self.select = open.chain(terminate).collect();
            }
            _ => return,
        };
        self.tell(stage, told);
    }

    /// The stage has had the event already.
    pub fn see(&mut self, stage: &Stage, event: &Event) {
        let (cast, me) = (&stage.cast, stage.me);
        let lane = || &cast.lanes[me];
        let told = match *event {
            Event::First(task) => return self.set(cast, task, Doing::Running),
            Event::Start { task, .. } => to(me, Deed::Start, task, ""),
            Event::Stop(Op::Sleep { limit }) => {
                return self.sleep(stage, limit);
            }
            // The run ends before its last task can stop.
            Event::Deadlock(_) => return self.sleep(stage, None),
            Event::Else => alone(me, Deed::Else, ""),
            Event::Part(time) => {
                if let (None, Some(call)) = (time, lane().call) {
                    let part = (me, lane().parts.len() - 1);
                    self.triggers.insert(part, (call, self.doing(me)));
                }
                let until = time.map(|time| format!(", until {}", show(time)));
                alone(me, Deed::Part, &until.unwrap_or_default())
            }
            Event::Parted => {
                self.tell(stage, alone(me, Deed::Parted, ""));
                let trigger = self.triggers.remove(&(me, lane().parts.len()));
                return self.set(
                    cast,
                    me,
                    trigger.map_or(Doing::Running, |it| it.1),
                );
            }
            Event::Left(_) => return self.set(cast, me, Doing::Running),
            Event::Terminate(_) => return self.is_terminating = true,
            Event::Ring(task) => match self.doing(task) {
                Doing::Accepting | Doing::Running if self.is_terminating => {
                    alone(task, Deed::Terminate, "")
                }
                // An abort, or the end of its last task, wakes it.
                Doing::Accepting | Doing::Delayed | Doing::Leaving => {
                    return self.set(cast, task, Doing::Running);
                }
                _ => return,
            },
            Event::Aborted { task, depth: 0 } => alone(task, Deed::Aborted, ""),
            Event::Fired { task, .. } => alone(task, Deed::Trigger, ""),
            _ => return self.see_call(stage, event),
        };
        self.tell(stage, told);
    }

    fn sleep(&mut self, stage: &Stage, limit: Option<Time>) {
        let (me, lane) = (stage.me, &stage.cast.lanes[stage.me]);
        let until = limit.map(|time| match time < lane.clock {
            true => format!("until {}, which has passed", show(time)),
            false => format!("until {}", show(time)),
        });
        let told = match until {
            _ if self.doing(me) != Doing::Running => return,
            Some(until) if lane.is_delayed => alone(me, Deed::Delay, &until),
            _ if lane.accepting.is_some() => {
                self.select.extend(until);
                alone(me, Deed::Await, &self.select.join(" or "))
            }
            _ => return,
        };
        self.place = lane.place.clone();
        self.tell(stage, told);
    }

    fn see_call(&mut self, stage: &Stage, event: &Event) {
        let (Event::Arrive { call, .. }
        | Event::Queue { call, .. }
        | Event::Meet { call, .. }
        | Event::Requeue { call, .. }
        | Event::Reply(call)
        | Event::Refuse(call, _)
        | Event::Withdraw(call)) = *event
        else {
            return;
        };
        let cast = &stage.cast;
        let Call { caller, entry, may_withdraw, .. } = cast.calls[call];
        let owner = cast.owner(entry);
        let answer = |deed, detail: &str| Some(to(owner, deed, caller, detail));
        let requeue = self.requeued.remove(&call).map(|from| {
            let (whose, name) = (cast.label(caller), cast.entry_label(entry));
            let how = if may_withdraw { ", with abort" } else { "" };
            to(from, Deed::Requeue, owner, &format!("{whose} on {name}{how}"))
        });
        let (told, doing) = match *event {
            Event::Requeue { .. } => {
                self.requeued.insert(call, owner);
                return;
            }
            Event::Arrive { .. } if requeue.is_some() => (requeue, Doing::Held),
            Event::Arrive { .. } if cast.is_void(caller) => {
                return self.void = Some(call);
            }
            Event::Arrive { .. } => (
                Some(at_entry(cast, caller, Deed::Call, entry)),
                Doing::Running,
            ),
            Event::Queue { .. } => (requeue, Doing::Queued),
            Event::Meet { .. } => {
                self.met = Some(self.story.rows.len());
                (answer(Deed::Accept, &entry_name(cast, entry)), Doing::Held)
            }
            // With no body, or nothing to show of it, one row says it all.
            Event::Reply(_)
                if self
                    .met
                    .take()
                    .is_some_and(|row| row + 1 == self.story.rows.len()) =>
            {
                self.story.rows.last_mut().expect("the accept").deed =
                    Deed::Serve;
                (None, Doing::Running)
            }
            Event::Reply(_) => (answer(Deed::Reply, ""), Doing::Running),
            Event::Refuse(_, error) => {
                (answer(Deed::Refuse, error), Doing::Running)
            }
            _ if self.void == Some(call) => return,
            _ => (
                Some(at_entry(cast, caller, Deed::Withdraw, entry)),
                Doing::Running,
            ),
        };
        told.into_iter().for_each(|told| self.tell(stage, told));
        match self.triggers.values_mut().find(|trigger| trigger.0 == call) {
            Some(trigger) => trigger.1 = doing,
            None => self.set(cast, caller, doing),
        }
    }

    pub fn fail(
        &mut self,
        stage: &Stage,
        deed: Deed,
        cause: &str,
        at: Option<Place>,
    ) {
        // A failure is heard of again at each master that it leaves.
        let me = self.column(&stage.cast, stage.me);
        let is_it = |row: &Row| {
            (row.column, row.deed, &*row.detail) == (me, deed, cause)
        };
        if self
            .story
            .rows
            .iter()
            .rfind(|row| row.column == me && row.deed != Deed::Leave)
            .is_none_or(|row| !is_it(row))
        {
            self.place = at;
            self.tell(stage, alone(stage.me, deed, cause));
        }
    }

    pub fn print(&mut self, stage: &Stage, printed: &str) {
        for piece in printed.split_inclusive('\n') {
            let deed = if piece.ends_with('\n') {
                Deed::Print
            } else {
                Deed::PrintPart
            };
            let line = piece.lines().next().unwrap_or_default();
            self.tell(stage, alone(stage.me, deed, line));
        }
    }

    fn tell(&mut self, stage: &Stage, (lane, deed, other, detail): Told) {
        use Deed::*;
        let cast = &stage.cast;
        let column = self.column(cast, lane);
        let other_column = other.map(|other| self.column(cast, other));
        // The journal has no line for these.
        let is_placed = lane == stage.me
            && !matches!(
                deed,
                Start
                    | Reply
                    | Requeue
                    | Refuse
                    | Part
                    | Trigger
                    | End
                    | Print
                    | PrintPart
            );
        self.story.rows.push(Row {
            step: self.step,
            time: Duration::from_nanos(stage.now().max(cast.lanes[lane].clock)),
            column,
            deed,
            other: other_column,
            detail,
            place: self.place.clone().filter(|_| is_placed),
            doing: self.doing.clone(),
        });
        let doing = match deed {
            Await => Doing::Accepting,
            Delay => Doing::Delayed,
            Leave => Doing::Leaving,
            End => Doing::Ended,
            Start | Accept | Wake | TimeOut | Terminate | Part => {
                Doing::Running
            }
            _ => return,
        };
        self.set(cast, other.filter(|_| deed == Start).unwrap_or(lane), doing);
    }

    fn column(&mut self, cast: &Cast, lane: usize) -> usize {
        *self.columns.entry(lane).or_insert_with(|| {
            let (name, is_object) =
                (cast.label(lane).into(), cast.lanes[lane].is_object);
            self.story.columns.push(Column { name, is_object });
            self.doing.push(Doing::Nothing);
            self.doing.len() - 1
        })
    }

    /// From the latest row on.
    fn set(&mut self, cast: &Cast, lane: usize, doing: Doing) {
        let column = self.column(cast, lane);
        if !cast.lanes[lane].is_object {
            self.doing[column] = doing;
        }
        if let Some(last) = self.story.rows.last_mut() {
            last.doing.clone_from(&self.doing);
        }
    }

    fn doing(&self, lane: usize) -> Doing {
        self.columns.get(&lane).map_or(Doing::Nothing, |&it| self.doing[it])
    }
}

fn alone(lane: usize, deed: Deed, detail: &str) -> Told {
    (lane, deed, None, detail.into())
}

fn to(lane: usize, deed: Deed, other: usize, detail: &str) -> Told {
    (lane, deed, Some(other), detail.into())
}

fn at_entry(cast: &Cast, lane: usize, deed: Deed, entry: usize) -> Told {
    to(lane, deed, cast.owner(entry), &cast.entry_label(entry))
}

/// The entry as its own task calls it.
fn entry_name(cast: &Cast, entry: usize) -> String {
    match &cast.entries[entry].suffix {
        suffix if suffix.is_empty() => "a call".into(),
        suffix if suffix.starts_with('[') => format!("entry {suffix}"),
        suffix => suffix.trim_start_matches('.').into(),
    }
}

fn show(nanos: Time) -> String {
    format!("{:?}", Duration::from_nanos(nanos))
}
