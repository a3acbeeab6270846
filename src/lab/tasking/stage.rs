//! Brings the [`Cast`] up to date with each event, and notes what is touched.

use std::mem::take;

use super::cast::{Call, Cast, Lane, Place};
use super::event::{Event, Op, Time};
use super::footprint::{Footprint, Thing};
use super::offers::{How, Step};
use super::plan::Plan;
use crate::text::printable;

#[derive(Default)]
pub struct Stage {
    pub cast: Cast,
    /// The task that runs.
    pub me: usize,
    /// Of all that has happened since it was last taken.
    pub footprint: Footprint,
    /// The line of the source that the journal named last.
    pub place: Option<Place>,
    /// The select that the running task has begun.
    selecting: Option<(Vec<usize>, bool)>,
    /// The running task was the last of this master's to stop.
    ending: Option<usize>,
    /// Whichever is last wakes the others, so that is no conflict with them.
    is_hushed: bool,
    stops: usize,
}

/// Scrambles two numbers into one, the same in every release (SplitMix64).
pub fn mix(a: u64, b: u64) -> u64 {
    let mut x =
        a.wrapping_add(b.wrapping_add(1).wrapping_mul(0x9e3779b97f4a7c15));
    x = (x ^ x >> 30).wrapping_mul(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d049bb133111eb);
    x ^ x >> 31
}

impl Stage {
    /// The task is about to take this step, at that time or later.
    pub fn begin(&mut self, plan: &Plan, step: Step, time: Time) {
        let me = step.task;
        (self.me, self.ending, self.selecting) = (me, None, None);
        self.is_hushed = false;
        let lane = &mut self.cast.lanes[me];
        lane.raise_clock(time);
        (lane.is_rung, lane.awaited) = (false, None);
        let op = take(&mut lane.op);
        self.footprint.read(Thing::Program);
        self.change(Thing::Task(me));
        match (op, step.how) {
            (Op::Call { entry, .. }, How::Expire) => {
                self.footprint.read(Thing::Life(self.cast.owner(entry)));
            }
            (Op::Select { open, has_terminate, .. }, _) => {
                self.change(Thing::Door(me));
                self.selecting = Some((open, has_terminate));
            }
            // The action may read the clock, so it is raised before it.
            (Op::Procedure(object) | Op::Function(object), _) => {
                self.enter(object)
            }
            (Op::Requeue(entry), _) if self.cast.server(entry).is_none() => {
                self.enter(self.cast.owner(entry));
            }
            (Op::Call { entry, .. } | Op::Trigger(entry), How::Go)
                if self.cast.server(entry).is_none()
                    && !self.cast.is_void(me) =>
            {
                self.enter(self.cast.owner(entry));
            }
            (Op::Status(task), _) => self.footprint.read(Thing::Life(task)),
            (Op::Abort(task), _) => {
                self.change(Thing::Life(task));
                self.change(Thing::Task(task));
            }
            (Op::Leave, _) => self.touch_masters(plan, me),
            (Op::End, _) => {
                self.change(Thing::Life(me));
                self.touch_masters(plan, me);
            }
            _ => {}
        }
    }

    pub fn apply(&mut self, plan: &Plan, event: &Event) {
        let (me, cast) = (self.me, &mut self.cast);
        match *event {
            Event::At { line, file } => {
                self.place = Some(format!("{}:{line}", printable(file)).into());
            }
            Event::Task(number, name) => cast.add_lane(name).number = number,
            Event::Object(name) => {
                cast.add_lane(name).is_object = true;
                cast.give_label(cast.lanes.len() - 1);
            }
            Event::Entry(name) => cast.add_entry(name),
            Event::First(task) => {
                self.me = task;
                cast.give_label(task);
                cast.alive.insert(task);
            }
            Event::Master => cast.add_master(me, self.place.take()),
            Event::Start { task, master } => self.start(plan, task, master),
            Event::Stop(ref op) => {
                cast.target(op).inspect(|&target| cast.give_label(target));
                let lane = &mut cast.lanes[me];
                lane.op = op.clone();
                lane.is_delayed &= matches!(op, Op::Sleep { .. });
                lane.place = self.place.take().or(lane.place.take());
                self.note_stop(me);
            }
            Event::Gone => _ = cast.alive.remove(&me),
            Event::Delay => {
                (cast.lanes[me].is_delayed, self.selecting) = (true, None);
            }
            Event::Block => {
                cast.lanes[me].is_rung = false;
                if let Some(select) = self.selecting.take() {
                    for &entry in &select.0 {
                        self.footprint.read(Thing::Opening(entry));
                    }
                    self.set_accepting(plan, me, Some(select));
                }
            }
            Event::Ring(task) => self.ring(plan, task),
            Event::Enter(object) => self.enter(object),
            Event::Read(entry) => {
                self.footprint.read(Thing::Door(cast.owner(entry)));
            }
            Event::Closed(entry) => {
                self.cast.entries[entry].closed_at = Some(self.now());
                self.change(Thing::Door(self.cast.owner(entry)));
                self.change(Thing::Life(self.cast.owner(entry)));
            }
            Event::Terminate(master) | Event::Empty(master) => {
                self.ending = Some(master);
                self.is_hushed = !plan.exposes(cast, master);
            }
            Event::Left(master) => {
                let lane = &mut cast.lanes[me];
                lane.masters.pop();
                lane.raise_clock(cast.masters[master].clock);
                lane.awaited = Some(master);
            }
            Event::Part(trigger) => cast.lanes[me].parts.push(trigger),
            Event::Parted => {
                let lane = &mut cast.lanes[me];
                lane.aborted.take_if(|depth| *depth == lane.parts.len());
                lane.parts.pop();
            }
            Event::Fired { task, depth } => {
                cast.lanes[task].parts[depth] = None
            }
            Event::Aborted { task, depth } => self.abort(plan, task, depth),
            _ => self.apply_to_call(event),
        }
    }

    fn apply_to_call(&mut self, event: &Event) {
        let (me, now, cast) = (self.me, self.now(), &mut self.cast);
        match *event {
            Event::Issue => cast.add_call(me),
            Event::Arrive { call, entry } => {
                cast.calls[call].entry = entry;
                cast.calls[call].clock = now;
                cast.give_label(cast.owner(entry));
                self.footprint.read(Thing::Door(cast.owner(entry)));
            }
            Event::Queue { call, entry } => {
                (cast.calls[call].entry, cast.calls[call].is_queued) =
                    (entry, true);
                cast.entries[entry].queued += 1;
                self.change(Thing::Door(self.cast.owner(entry)));
                self.change(Thing::Task(self.cast.calls[call].caller));
            }
            Event::Meet { call, entry } => {
                let (owner, time) = (cast.owner(entry), cast.calls[call].clock);
                cast.lanes[owner].raise_clock(time);
                self.change(Thing::Door(owner));
                self.unqueue(call);
            }
            Event::Requeue { call, may_withdraw } => {
                let record = &mut cast.calls[call];
                (record.is_requeued, record.may_withdraw) =
                    (true, may_withdraw);
                self.unqueue(call);
            }
            Event::Reply(call)
            | Event::Refuse(call, _)
            | Event::Withdraw(call) => {
                let Call { caller, entry, .. } = cast.calls[call];
                let answered = match event {
                    Event::Reply(_) => cast.lanes[cast.owner(entry)].clock,
                    Event::Refuse(..) => {
                        cast.entries[entry].closed_at.unwrap_or(0)
                    }
                    _ => 0,
                };
                cast.lanes[caller].raise_clock(answered.max(now));
                self.unqueue(call);
            }
            _ => {}
        }
    }

    fn unqueue(&mut self, call: usize) {
        let Call { caller, entry, .. } = self.cast.calls[call];
        self.change(Thing::Task(caller));
        if take(&mut self.cast.calls[call].is_queued) {
            self.cast.entries[entry].queued -= 1;
            self.change(Thing::Door(self.cast.owner(entry)));
        }
    }

    /// The time of what is happening. There is no task before the first stop.
    pub fn now(&self) -> Time {
        match self.ending {
            Some(master) => self.cast.masters[master].clock,
            None => self.cast.lanes.get(self.me).map_or(0, |lane| lane.clock),
        }
    }

    fn change(&mut self, thing: Thing) {
        if !self.is_hushed {
            self.footprint.touch(thing, true);
        }
    }

    fn note_stop(&mut self, task: usize) {
        self.stops += 1;
        self.cast.lanes[task].since = self.stops;
    }

    fn enter(&mut self, object: usize) {
        let time = self.now().max(self.cast.lanes[object].clock);
        self.cast.lanes[object].clock = time;
        self.cast.lanes[self.me].clock = time;
        self.change(Thing::Door(object));
    }

    fn start(&mut self, plan: &Plan, task: usize, master: usize) {
        let (now, cast) = (self.now(), &mut self.cast);
        let parent = &mut cast.lanes[self.me];
        parent.children += 1;
        let lineage = mix(parent.lineage, parent.children);
        let lane = &mut cast.lanes[task];
        (lane.op, lane.lineage) = (Op::Begin, lineage);
        lane.raise_clock(now);
        lane.masters = cast.masters[master].nesting.clone();
        cast.give_label(task);
        cast.alive.insert(task);
        self.note_stop(task);
        self.change(Thing::Task(task));
        self.touch_masters(plan, task);
    }

    fn ring(&mut self, plan: &Plan, task: usize) {
        let now = self.now();
        let lane = &mut self.cast.lanes[task];
        lane.raise_clock(now);
        (lane.is_rung, lane.is_delayed) = (true, false);
        lane.awaited = self.ending;
        self.note_stop(task);
        self.change(Thing::Task(task));
        self.set_accepting(plan, task, None);
    }

    fn set_accepting(
        &mut self,
        plan: &Plan,
        task: usize,
        select: Option<(Vec<usize>, bool)>,
    ) {
        let accepting = &mut self.cast.lanes[task].accepting;
        let before = std::mem::replace(accepting, select);
        if let Some((_, has_terminate)) = before.as_ref().or(accepting.as_ref())
        {
            if *has_terminate && !self.is_hushed {
                self.touch_masters(plan, task);
            }
            self.change(Thing::Door(task));
        }
    }

    /// Unless somebody outside can tell, a master's tasks may end, and offer to,
    /// in any order.
    fn touch_masters(&mut self, plan: &Plan, task: usize) {
        let Lane { ref masters, clock, .. } = self.cast.lanes[task];
        for master in masters.clone() {
            let changes = plan.exposes(&self.cast, master);
            self.footprint.touch(Thing::Master(master), changes);
            let latest = &mut self.cast.masters[master].clock;
            *latest = clock.max(*latest);
        }
    }

    fn abort(&mut self, plan: &Plan, task: usize, depth: usize) {
        let now = self.now();
        self.cast.lanes[task].raise_clock(now);
        self.cast.lanes[task].aborted = Some(depth);
        self.change(Thing::Task(task));
        self.change(Thing::Life(task));
        for master in self.cast.lanes[task].masters.clone() {
            if self.cast.masters[master].body == task {
                self.change(Thing::Master(master));
            }
        }
        // It breaks any circle of calls that is about to close.
        if plan.counts_all {
            self.change(Thing::Program);
        }
    }
}
