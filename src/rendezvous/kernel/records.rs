//! What the kernel remembers of each task, entry, call, object and master.

use std::any::Any;
use std::collections::{BTreeSet, VecDeque};
use std::panic::Location;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Weak};
use std::time::Instant;

use crate::rendezvous::deadline::{Deadline, Limit};
use crate::rendezvous::error::Error;
use crate::rendezvous::ids::{CallId, EntryId, MasterId, ObjectId, TaskId};
use crate::rendezvous::os::Bell;

/// Arguments or a result. The entries know their types; the kernel need not.
pub type Parcel = Box<dyn Any + Send>;

/// A line of your program.
pub type Place = &'static Location<'static>;

pub struct EntryRecord {
    pub name: String,
    /// `None` only while its task or object is being declared.
    pub owner: Option<Owner>,
    pub is_closed: bool,
    pub queue: VecDeque<Call>,
}

impl EntryRecord {
    /// Whoever can still serve it.
    pub fn open_owner(&self) -> Option<Owner> {
        self.owner.filter(|_| !self.is_closed)
    }

    /// The task that has it, unless an object has it.
    pub fn server(&self) -> Option<TaskId> {
        match self.owner {
            Some(Owner::Task(task)) => Some(task),
            _ => None,
        }
    }
}

/// Whoever holds this must answer it, or pass it on.
pub struct Call {
    pub id: CallId,
    pub arguments: Parcel,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Task(TaskId),
    Object(ObjectId),
}

/// The answer is kept with the call and not with its caller, who may make
/// another call before reading it: from a `Drop`, or in an abortable part.
pub struct CallRecord {
    pub caller: TaskId,
    /// Under the explorer, the entry that it came to last.
    pub entry: Option<EntryId>,
    /// How many abortable parts the caller was in.
    pub depth: usize,
    /// It is part of its caller's clean-up, so no abort withdraws it.
    pub is_deferred: bool,
    pub timer: Timer,
    /// False after a `requeue` without `abort`.
    pub may_withdraw: bool,
    /// It has waited in a queue that it was free to leave.
    pub has_waited: bool,
    /// The deadlock that takes it out of its queue.
    pub doom: Option<Error>,
    pub stage: Stage,
}

/// The time limit of a call. A conditional call starts expired.
#[derive(Clone, Copy, PartialEq)]
pub enum Timer {
    None,
    Pending,
    Expired,
}

pub enum Stage {
    /// On its way to an entry, or in the body of a protected one.
    Moving,
    /// In a protected object's queue, but the barriers must be read again.
    Unsettled(EntryId),
    Queued(EntryId),
    /// In the body of an accept.
    Held {
        entry: EntryId,
        server: TaskId,
    },
    Answered(Answer),
}

/// Arguments that no body took go back, since their `Drop` is your code.
pub enum Answer {
    Served {
        result: Parcel,
    },
    /// By an accept with no body.
    Accepted {
        arguments: Parcel,
    },
    Withdrawn {
        arguments: Parcel,
    },
    Refused {
        error: Error,
        arguments: Parcel,
    },
}

#[derive(Default)]
pub struct TaskRecord {
    pub name: String,
    /// How many tasks were started before it.
    pub rank: u64,
    pub entries: Vec<EntryId>,
    /// The master that started it.
    pub master: Option<MasterId>,
    /// Those that it depends on or runs the body of, outermost first.
    pub masters: Vec<MasterId>,
    pub state: State,
    /// Its body is over, though it has not ended yet.
    pub is_completed: bool,
    /// Where it last waited.
    pub place: Option<Place>,
    pub bell: Option<Arc<Bell>>,
    /// Set once an abort could reach it, so that until then it need not ask.
    pub is_alert: Arc<AtomicBool>,
    /// The memory of its last select, so that the next needs none under the lock.
    pub spare: Vec<Alternative>,
    /// How its select ended.
    pub chosen: Option<Result<Chosen, Error>>,
    /// Its calls whose answers it has not read, whether or not it waits yet.
    pub calls: Vec<CallId>,
    /// The abortable parts that it is in, outermost first.
    pub parts: Vec<Part>,
    pub abort: Option<Abort>,
    /// What its masters' counts say of it.
    pub counted: Counted,
}

#[derive(Default)]
pub enum State {
    #[default]
    Declared,
    Running,
    Calling(CallId),
    /// Before an abortable part, until the triggering call waits in a queue.
    Triggering(CallId),
    Selecting(Vec<Alternative>),
    Delayed,
    /// At the end of a master, until its tasks have ended.
    Leaving(MasterId),
    Ended,
}

impl State {
    pub fn call(&self) -> Option<CallId> {
        match *self {
            Self::Calling(call) | Self::Triggering(call) => Some(call),
            _ => None,
        }
    }
}

/// What a task must do while it waits.
pub enum Prospect {
    /// Until its bell rings, or its first triggering delay ends.
    Sleep { trigger: Option<Instant>, at_barrier: bool },
    /// Act on the object, which withdraws its call.
    LeaveQueue(Arc<dyn Object>),
}

/// An alternative of a select, once its guard has been read.
#[derive(Clone, Copy, PartialEq)]
pub enum Alternative {
    /// With its text and that of its guard, for a report of deadlock.
    Closed {
        what: &'static str,
        guard: &'static str,
    },
    Accept {
        entry: EntryId,
        has_body: bool,
    },
    Delay(Limit),
    Terminate,
    Else,
}

impl Alternative {
    pub fn entry(self) -> Option<EntryId> {
        match self {
            Self::Accept { entry, .. } => Some(entry),
            _ => None,
        }
    }

    pub fn limit(self) -> Option<Limit> {
        match self {
            Self::Delay(limit) => Some(limit),
            _ => None,
        }
    }
}

/// The number of an alternative, and the call if it has a body to run.
pub struct Chosen(pub usize, pub Option<Call>);

/// The abortable part of a `select … then abort`.
pub struct Part {
    pub trigger: Trigger,
    /// How many masters its task had when it began.
    pub masters: usize,
}

pub enum Trigger {
    Call(CallId),
    Time(Deadline),
    Fired,
}

#[derive(Clone, Copy)]
pub struct Abort {
    /// 0 for the whole task, 1 for its outermost part, and so on.
    pub depth: usize,
    /// Where the task was told of it.
    pub told_at: Option<Place>,
    /// How many calls and protected actions it has made in spite of it.
    pub deferrals: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Counted {
    /// It runs, or a time limit will wake it.
    pub moves: bool,
    /// It has not ended, and does not wait at `terminate`.
    pub is_busy: bool,
}

/// Barriers are your code, so the kernel leaves them to the object.
pub trait Object: Send + Sync {
    /// A protected action that only serves the newcomer and the queues.
    fn receive(&self, newcomer: Option<(Call, EntryId)>);

    /// The length of one of its queues, between two actions.
    fn count(&self, entry: EntryId) -> usize;
}

/// A number for the thread that has an object's lock, or 0.
pub type Holder = Arc<AtomicUsize>;

pub struct LockWaiter {
    /// Its number as a [`Holder`].
    pub thread: usize,
    pub task: TaskId,
    pub object: ObjectId,
    pub place: Option<Place>,
}

pub struct ObjectRecord {
    pub name: String,
    pub entries: Vec<EntryId>,
    pub holder: Holder,
    pub object: Weak<dyn Object>,
    /// Its calls whose stage is [`Stage::Unsettled`].
    pub unsettled: Vec<CallId>,
}

/// Is given the name of a task that has failed, and the failure.
pub type Handler = Arc<dyn Fn(&str, &Error) + Send + Sync>;

pub struct MasterRecord {
    /// The task that runs its body.
    pub body: TaskId,
    /// This master and those round it, outermost first.
    pub nesting: Vec<MasterId>,
    /// The tasks that depend on it at any depth, and have not ended.
    pub dependents: BTreeSet<TaskId>,
    /// How many of them are busy, and how many of them and the body move. With
    /// these counts no wait has to look at every task.
    pub busy: usize,
    pub moving: usize,
    pub is_aborted: bool,
    pub handler: Option<Handler>,
    pub failure: Option<Failure>,
    pub deadlock_said: Option<Error>,
}

pub struct Failure {
    pub error: Error,
    /// It has been written to standard error.
    pub was_said: bool,
}
