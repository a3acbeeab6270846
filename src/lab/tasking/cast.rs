//! The tasks, objects, entries, calls and masters of one run, as its journal has
//! told of them. The rules stay in the program's kernel: this only keeps notes.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::event::{Op, Time};
use crate::text::printable;

/// `FILE:LINE`.
pub type Place = Arc<str>;

#[derive(Default)]
pub struct Cast {
    pub lanes: Vec<Lane>,
    pub entries: Vec<Entry>,
    pub calls: Vec<Call>,
    pub masters: Vec<Master>,
    /// The tasks that have started and not ended.
    pub alive: BTreeSet<usize>,
    labels: HashSet<String>,
}

/// A task or a protected object.
#[derive(Default)]
pub struct Lane {
    pub name: String,
    /// Its name as it is shown, which no other lane has. Empty until needed.
    pub label: String,
    pub is_object: bool,
    /// The kernel's number for it.
    pub number: usize,
    /// The earliest time that it could be.
    pub clock: Time,
    pub op: Op,
    /// How many stops the run had had when it came to `op`, or was woken.
    pub since: usize,
    pub place: Option<Place>,
    pub is_rung: bool,
    pub is_delayed: bool,
    /// The open entries and the `terminate` of the select that it sleeps in.
    pub accepting: Option<(Vec<usize>, bool)>,
    /// Its latest call.
    pub call: Option<usize>,
    /// Those that it depends on or runs the body of, outermost first.
    pub masters: Vec<usize>,
    /// The master whose tasks have all had to stop before it can go on.
    pub awaited: Option<usize>,
    /// Its abortable parts, each with its trigger if that is a pending delay.
    pub parts: Vec<Option<Time>>,
    /// How many of those are outside what has been aborted.
    pub aborted: Option<usize>,
    /// The same for a task in every run, whatever the order of the others.
    pub lineage: u64,
    pub children: u64,
    pub seeds: u64,
}

pub struct Entry {
    /// Without its owner's name: `.take`, `[2]`, or nothing.
    pub suffix: String,
    pub owner: usize,
    pub queued: usize,
    pub closed_at: Option<Time>,
}

#[derive(Default)]
pub struct Call {
    pub caller: usize,
    /// Where it last arrived.
    pub entry: usize,
    pub is_queued: bool,
    pub is_requeued: bool,
    pub may_withdraw: bool,
    /// The earliest time at which it could have come there.
    pub clock: Time,
}

pub struct Master {
    pub body: usize,
    pub place: Place,
    pub nesting: Vec<usize>,
    /// The latest of its tasks' clocks, as they ended or offered to.
    pub clock: Time,
}

impl Lane {
    /// When its first triggering delay ends.
    pub fn trigger(&self) -> Option<Time> {
        self.parts.iter().flatten().min().copied()
    }

    pub fn raise_clock(&mut self, time: Time) {
        self.clock = self.clock.max(time);
    }
}

impl Cast {
    pub fn add_lane(&mut self, name: &str) -> &mut Lane {
        self.lanes.push(Lane { name: name.into(), ..Lane::default() });
        self.lanes.last_mut().expect("it has just been added")
    }

    /// It belongs to the lane that was added last.
    pub fn add_entry(&mut self, name: &str) {
        let owner = self.lanes.len() - 1;
        let suffix = printable(&name[self.lanes[owner].name.len()..]);
        self.entries.push(Entry { suffix, owner, queued: 0, closed_at: None });
    }

    pub fn add_master(&mut self, body: usize, place: Option<Place>) {
        self.lanes[body].masters.push(self.masters.len());
        let (nesting, place) =
            (self.lanes[body].masters.clone(), place.unwrap_or_default());
        self.masters.push(Master { body, place, nesting, clock: 0 });
    }

    pub fn add_call(&mut self, caller: usize) {
        self.lanes[caller].call = Some(self.calls.len());
        self.calls.push(Call { caller, may_withdraw: true, ..Call::default() });
    }

    /// A repeated name is numbered. A label must survive in a schedule's file,
    /// where `#` starts a comment and spaces are not counted.
    pub fn give_label(&mut self, lane: usize) {
        let Lane { name, label, .. } = &mut self.lanes[lane];
        if label.is_empty() {
            let words: Vec<_> =
                name.split(' ').filter(|w| !w.is_empty()).collect();
            let plain = match printable(&words.join(" ")) {
                text if text.is_empty() => "(no name)".to_owned(),
                text => text.replace('#', "\\u{23}"),
            };
            let numbered = (2..).map(|number| format!("{plain} ({number})"));
            let mut labels = [plain.clone()].into_iter().chain(numbered);
            let free = labels.find(|label| !self.labels.contains(label));
            *label = free.expect("there is no last number");
            self.labels.insert(label.clone());
        }
    }

    pub fn label(&self, lane: usize) -> &str {
        &self.lanes[lane].label
    }

    pub fn entry_label(&self, entry: usize) -> String {
        let Entry { suffix, owner, .. } = &self.entries[entry];
        self.label(*owner).to_owned() + suffix
    }

    pub fn owner(&self, entry: usize) -> usize {
        self.entries[entry].owner
    }

    /// The task that has this entry, unless an object has it.
    pub fn server(&self, entry: usize) -> Option<usize> {
        Some(self.owner(entry)).filter(|&lane| !self.lanes[lane].is_object)
    }

    /// Whether its task sleeps in a select where it is open.
    pub fn is_awaited(&self, entry: usize) -> bool {
        let accepting = &self.lanes[self.owner(entry)].accepting;
        accepting.as_ref().is_some_and(|(open, _)| open.contains(&entry))
    }

    /// Whether the task's next wait will end at once, for an abort.
    pub fn is_void(&self, task: usize) -> bool {
        let lane = &self.lanes[task];
        lane.aborted.is_some()
            || lane.trigger().is_some_and(|t| t <= lane.clock)
    }

    /// The task or object that a step is aimed at.
    pub fn target(&self, op: &Op) -> Option<usize> {
        match *op {
            Op::Procedure(lane)
            | Op::Function(lane)
            | Op::Status(lane)
            | Op::Abort(lane) => Some(lane),
            Op::Call { entry, .. }
            | Op::Trigger(entry)
            | Op::Requeue(entry)
            | Op::Count(entry)
            | Op::Close(entry) => Some(self.owner(entry)),
            _ => None,
        }
    }
}
