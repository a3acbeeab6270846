//! What the kernel remembers only under the explorer.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::time::{Duration, Instant};

use crate::rendezvous::control::protocol::*;
use crate::rendezvous::deadline::{Clock, Deadline, Reading};
use crate::rendezvous::ids::{EntryId, MasterId, ObjectId, TaskId};
use crate::rendezvous::kernel::records::{Alternative, Place};

pub struct Stepping {
    pub seed: u64,
    pub is_traced: bool,
    pub shortcuts: Shortcuts,
    /// The tasks that have started and not ended.
    pub tasks: BTreeMap<TaskId, SteppedTask>,
    pub step: CurrentStep,
    /// How many steps have been counted.
    pub steps: usize,
    /// It goes up whenever a task stops or is woken.
    pub last_serial: u64,
    pub time: VirtualTime,
    /// The objects whose locks are held, and by whom.
    pub holders: BTreeMap<ObjectId, TaskId>,
    /// How many procedures and entry bodies each object has run.
    pub changes: HashMap<ObjectId, usize>,
    pub labels: HashMap<Party, String>,
    pub labels_taken: BTreeSet<String>,
    /// The highest number that each name has been given.
    pub last_numbers: HashMap<String, usize>,
    /// Not sent yet.
    pub notes: Vec<Note>,
}

#[derive(Default)]
pub struct CurrentStep {
    /// `None` until a thread has come first.
    pub task: Option<TaskId>,
    pub footprint: Vec<Touch>,
    /// The masters that could not have ended before it, as its task was busy.
    pub keeps_open: Vec<MasterId>,
    /// The master whose tasks it is waking, since it was the last busy one.
    pub ends: Option<MasterId>,
    /// For the trace: the earliest time limit of the statement that has just begun.
    pub first_limit: Duration,
}

pub struct VirtualTime {
    /// The instant that plays the time 0.
    pub epoch: Instant,
    /// The running task's clock.
    pub now: Clock,
    /// Those that come before the first task.
    pub early_readings: Readings,
    /// The latest time at which each resource was accessed in each way.
    pub stamps: HashMap<(Resource, Access), Clock>,
}

pub struct SteppedTask {
    /// `None` while it runs.
    pub stop: Option<Stop>,
    /// The value of `last_serial` when it stopped, or was woken.
    pub serial: u64,
    pub place: Option<Place>,
    /// The master whose end it has waited for.
    pub awaited: Option<MasterId>,
    /// Since it began or was woken, it has touched nothing but itself.
    pub has_only_resumed: bool,
    pub doing: Doing,
    pub steps: usize,
    pub last_step: usize,
    pub readings: Readings,
    pub polls: Polls,
    pub lineage: Lineage,
}

/// Where a task has stopped.
pub struct Stop {
    pub before: Before,
    pub place: Option<Place>,
}

pub enum Before {
    /// Something that it can do at any time.
    Action(Action),
    /// The same, at a stop that matters only to an abort or an exit.
    Optional(Action),
    Call {
        entry: EntryId,
        limit: Option<Deadline>,
        is_deferred: bool,
    },
    /// The call of a `select … then abort`.
    TriggeringCall(EntryId),
    Select(Vec<Alternative>),
    /// The end of a wait, which has these time limits, earliest first.
    Waking(Vec<Deadline>),
    /// An object whose lock another task holds.
    Lock(ObjectId),
}

/// A task's calls of `clock()`.
#[derive(Default)]
pub struct Readings {
    /// Before its own first, this is its starter's last.
    pub last: Option<Reading>,
    pub spinning: Spinning,
}

/// How long a task has read its clock with no delay in between.
#[derive(Default)]
pub struct Spinning {
    pub since: Duration,
    pub last: Duration,
    pub readings: usize,
    /// In how many of its steps it has done so, and in which last.
    pub steps: usize,
    pub last_step: usize,
    pub has_waited: bool,
}

/// The same for a task in every run, whatever the order of the others.
#[derive(Default)]
pub struct Lineage {
    pub hash: u64,
    pub children: u64,
    pub seeds: u64,
}

#[derive(Default)]
pub struct Polls {
    /// Its looks since it last changed anything, the latest last.
    pub looks: Vec<Look>,
    /// The statement that it is in.
    pub current: Option<Look>,
    pub has_looked: bool,
    pub has_changed: bool,
    /// The looks that it has repeated since it last saw anything new, and how
    /// often. If it now goes a new way, no other task has caused that, so the
    /// loop counts its tries.
    pub repeated: BTreeMap<Place, usize>,
    /// Each way that it has gone from one statement to the next.
    pub jumps: HashSet<(Option<Statement>, Statement)>,
}

type Statement = (Option<Place>, Action);

/// A statement that changed nothing: a reading, or a wait that was given up.
pub struct Look {
    pub place: Place,
    pub action: Action,
    /// What it read, and what it found there.
    pub seen: Vec<(Subject, Vec<usize>)>,
    /// How often it had been made before, and in which step first.
    pub repeats: usize,
    pub since: usize,
}

#[derive(Clone, Copy)]
pub enum Subject {
    Object(ObjectId),
    Count(EntryId),
    Status(TaskId),
}
