//! Turns the events of a run into the rows of a [`Story`].

use std::collections::HashMap;
use std::time::Duration;

use super::cast::{Cast, Place};
use super::event::{Event, Op};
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
    select: String,
    /// Each call that is being requeued, and the lane that had it.
    requeued: HashMap<usize, usize>,
    is_terminating: bool,
    /// Where the running task is in its source.
    place: Option<Place>,
}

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
        (self.step, self.is_terminating) = (step, false);
        self.place = cast.lanes[me].place.clone();
        let mut tell =
            |deed, other, detail| self.tell(stage, me, deed, other, detail);
        match (offer.step.how, op) {
            (How::Expire, &Op::Call { entry, .. }) => {
                for deed in [Deed::Call, Deed::Withdraw] {
                    tell(
                        deed,
                        Some(cast.owner(entry)),
                        cast.entry_label(entry),
                    );
                }
            }
            _ if offer.kind == Kind::Wake => tell(Deed::Wake, None, "".into()),
            (How::Expire, _) if cast.lanes[me].accepting.is_some() => {
                tell(Deed::TimeOut, None, "".into());
            }
            (_, &Op::Procedure(it)) => {
                tell(Deed::Procedure, Some(it), "".into())
            }
            (_, &Op::Function(it)) => tell(Deed::Function, Some(it), "".into()),
            (_, &Op::Abort(task)) => tell(Deed::Abort, Some(task), "".into()),
            (_, &Op::Count(entry)) => {
                let (name, count) =
                    (cast.entry_label(entry), cast.entries[entry].queued);
                let detail = format!("the count of {name}: {count}");
                tell(Deed::Read, Some(cast.owner(entry)), detail);
            }
            (_, &Op::Status(task)) => {
                let detail = format!("the status of {}", cast.label(task));
                tell(Deed::Read, Some(task), detail);
            }
            (_, Op::Leave) => tell(Deed::Leave, None, "".into()),
            (_, Op::End) => {
                self.place = None;
                self.tell(stage, me, Deed::End, None, "".into());
            }
            (_, Op::Select { open, has_terminate, .. }) => {
                let open = open.iter().map(|&entry| entry_name(cast, entry));
                let terminate = has_terminate.then(|| "`terminate`".to_owned());
                self.select =
                    Vec::from_iter(open.chain(terminate)).join(" or ");
            }
            _ => {}
        }
    }

    /// The stage has had the event already.
    pub fn see(&mut self, stage: &Stage, event: &Event) {
        let (cast, me) = (&stage.cast, stage.me);
        let caller = |call: usize| cast.calls[call].caller;
        let entry_of = |call: usize| cast.calls[call].entry;
        let (lane, deed, other, detail) = match *event {
            Event::First(task) => return self.set(cast, task, Doing::Running),
            Event::Start { task, .. } => {
                self.place = None;
                (me, Deed::Start, Some(task), "".into())
            }
            Event::Stop(Op::Sleep { limit }) if self.is_running(me) => {
                let lane = &cast.lanes[me];
                let until = limit.map(|time| show(time.max(lane.clock)));
                self.place = lane.place.clone();
                match until {
                    Some(until) if lane.is_delayed => {
                        (me, Deed::Delay, None, until)
                    }
                    _ if lane.accepting.is_some() => {
                        let until = until.map(|time| format!("until {time}"));
                        let parts = [Some(self.select.clone()), until]
                            .into_iter()
                            .flatten();
                        let parts: Vec<_> =
                            parts.filter(|part| !part.is_empty()).collect();
                        (me, Deed::Await, None, parts.join(", "))
                    }
                    _ => return,
                }
            }
            Event::Else => (me, Deed::Else, None, "".into()),
            Event::Requeue { call, .. } => {
                self.requeued.insert(call, cast.owner(entry_of(call)));
                return;
            }
            Event::Arrive { call, entry } | Event::Queue { call, entry } => {
                let (owner, name) =
                    (Some(cast.owner(entry)), cast.entry_label(entry));
                if let Some(from) = self.requeued.remove(&call) {
                    self.set(cast, caller(call), Doing::Queued);
                    let whose = cast.label(caller(call));
                    (from, Deed::Requeue, owner, format!("{whose} to {name}"))
                } else if let Event::Arrive { .. } = event
                    && !cast.is_void(me)
                {
                    (me, Deed::Call, owner, name)
                } else {
                    return;
                }
            }
            Event::Meet { call, entry } => (
                cast.owner(entry),
                Deed::Accept,
                Some(caller(call)),
                entry_name(cast, entry),
            ),
            Event::Reply(call) => (
                cast.owner(entry_of(call)),
                Deed::Reply,
                Some(caller(call)),
                "".into(),
            ),
            Event::Refuse(call, error) => (
                cast.owner(entry_of(call)),
                Deed::Refuse,
                Some(caller(call)),
                error.into(),
            ),
            Event::Withdraw(call)
                if !self.is_running(caller(call)) || !cast.is_void(me) =>
            {
                let entry = entry_of(call);
                (
                    caller(call),
                    Deed::Withdraw,
                    Some(cast.owner(entry)),
                    cast.entry_label(entry),
                )
            }
            // The part runs while its trigger waits.
            Event::Part(_) | Event::Left(_) => {
                return self.set(cast, me, Doing::Running);
            }
            Event::Terminate(_) => return self.is_terminating = true,
            Event::Ring(task)
                if self.is_terminating && self.is_accepting(task) =>
            {
                (task, Deed::Terminate, None, "".into())
            }
            Event::Ring(task) => return self.wake(cast, task),
            Event::Fired { task, .. } => (task, Deed::Trigger, None, "".into()),
            _ => return,
        };
        self.tell(stage, lane, deed, other, detail);
    }

    pub fn fail(
        &mut self,
        stage: &Stage,
        deed: Deed,
        cause: &str,
        at: Option<Place>,
    ) {
        self.place = at;
        self.tell(stage, stage.me, deed, None, cause.into());
    }

    pub fn print(&mut self, stage: &Stage, printed: &str) {
        for line in printed.lines() {
            self.tell(stage, stage.me, Deed::Print, None, line.into());
        }
    }

    fn tell(
        &mut self,
        stage: &Stage,
        lane: usize,
        deed: Deed,
        other: Option<usize>,
        detail: String,
    ) {
        let cast = &stage.cast;
        let (own, others) = match deed {
            Deed::Start | Deed::Reply | Deed::Refuse => {
                (None, Some(Doing::Running))
            }
            Deed::Call => (Some(Doing::Queued), None),
            Deed::Await => (Some(Doing::Accepting), None),
            Deed::Accept => (Some(Doing::Running), Some(Doing::Held)),
            Deed::Delay => (Some(Doing::Delayed), None),
            Deed::Leave => (Some(Doing::Leaving), None),
            Deed::End => (Some(Doing::Ended), None),
            Deed::Withdraw | Deed::Wake | Deed::TimeOut | Deed::Terminate => {
                (Some(Doing::Running), None)
            }
            _ => (None, None),
        };
        let column = self.column(cast, lane);
        own.inspect(|&doing| self.set(cast, lane, doing));
        other.zip(others).inspect(|&(lane, doing)| self.set(cast, lane, doing));
        let other = other.map(|other| self.column(cast, other));
        let has_place = lane == stage.me && deed != Deed::Print;
        self.story.rows.push(Row {
            step: self.step,
            time: Duration::from_nanos(stage.now().max(cast.lanes[lane].clock)),
            column,
            deed,
            other,
            detail,
            place: self.place.clone().filter(|_| has_place),
            doing: self.doing.clone(),
        });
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

    fn set(&mut self, cast: &Cast, lane: usize, doing: Doing) {
        let column = self.column(cast, lane);
        if !cast.lanes[lane].is_object {
            self.doing[column] = doing;
        }
    }

    /// An abort, or the end of its last task, wakes it with no row of its own.
    fn wake(&mut self, cast: &Cast, task: usize) {
        let column = self.column(cast, task);
        if let Doing::Accepting | Doing::Delayed | Doing::Leaving =
            self.doing[column]
        {
            self.doing[column] = Doing::Running;
            let last = self.story.rows.last_mut().expect("something woke it");
            last.doing[column] = Doing::Running;
        }
    }

    fn is_running(&self, lane: usize) -> bool {
        self.doing[self.columns[&lane]] == Doing::Running
    }

    fn is_accepting(&self, lane: usize) -> bool {
        matches!(
            self.doing[self.columns[&lane]],
            Doing::Accepting | Doing::Running
        )
    }
}

/// The entry as its own task calls it.
fn entry_name(cast: &Cast, entry: usize) -> String {
    match &cast.entries[entry].suffix {
        suffix if suffix.is_empty() => "a call".into(),
        suffix => suffix.trim_start_matches('.').into(),
    }
}

fn show(nanos: u64) -> String {
    format!("{:?}", Duration::from_nanos(nanos))
}
