//! Who waits for what. One lock covers all of it, so a call is never seen half
//! way between two places. No code of yours runs under that lock.

mod accepts;
mod calls;
mod deadlock;
mod endings;

use std::any::Any;
use std::collections::VecDeque;
use std::mem::take;
use std::sync::{Arc, Weak};

pub use accepts::Alternative;
use slab::Slab;

use super::Error;
use super::action::Object;
use super::os::{Bell, KERNEL};

pub type TaskId = usize;
pub type EntryId = usize;
pub type MasterId = usize;

/// Arguments or a result. The entries know their types; the kernel need not.
pub type Parcel = Box<dyn Any + Send>;

// ANCHOR: kernel
pub struct Kernel {
    pub tasks: Slab<TaskRecord>,
    pub entries: Slab<EntryRecord>,
    pub masters: Slab<MasterRecord>,
    to_ring: Vec<Arc<Bell>>,
    to_drop: Vec<Parcel>,
}

pub struct EntryRecord {
    pub name: String,
    pub owner: Owner,
    pub queue: VecDeque<Call>,
}

pub struct Call {
    pub caller: TaskId,
    pub arguments: Parcel,
    /// False after a `requeue` without `abort`.
    pub may_withdraw: bool,
}
// ANCHOR_END: kernel

pub enum Owner {
    NotStarted,
    Task(TaskId),
    Protected(Weak<Object>),
    Ended,
}

#[derive(Default)]
pub struct TaskRecord {
    pub name: String,
    /// Those that it depends on or runs the body of, outermost first.
    pub masters: Vec<MasterId>,
    pub state: State,
    pub timer: Timer,
    pub bell: Option<Arc<Bell>>,
    /// What it was woken for.
    pub news: Option<Result<News, Error>>,
}

#[derive(Default)]
pub enum State {
    #[default]
    Running,
    Queued {
        entry: EntryId,
        may_withdraw: bool,
        /// False until a protected object has read its barriers again.
        settled: bool,
    },
    InRendezvous {
        entry: EntryId,
        server: TaskId,
    },
    Selecting(Vec<Alternative>),
    /// At the end of a master, until its tasks have ended.
    Leaving(MasterId),
}

/// The time limit of a call or a select. A conditional call starts expired.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Timer {
    #[default]
    None,
    Pending,
    Expired,
}

pub enum News {
    /// With the result.
    Served(Parcel),
    /// With the arguments.
    Withdrawn(Parcel),
    /// The number of an alternative, and the call if it has a body to run.
    Chosen(usize, Option<Call>),
}

pub struct MasterRecord {
    /// This master and those round it, outermost first.
    pub nesting: Vec<MasterId>,
    /// The task that runs its body, then all that depend on it at any depth.
    pub members: Vec<TaskId>,
    pub failure: Option<Error>,
}

/// Runs `change` under the lock. Bells ring after it, so that nobody wakes only
/// to wait for the lock.
pub fn with_kernel<T>(change: impl FnOnce(&mut Kernel) -> T) -> T {
    let mut kernel = KERNEL.lock();
    let result = change(&mut kernel);
    // A parcel's `drop` is your code too.
    let (bells, _parcels) =
        (take(&mut kernel.to_ring), take(&mut kernel.to_drop));
    drop(kernel);
    bells.iter().for_each(|bell| bell.ring());
    result
}

impl Kernel {
    pub const fn new() -> Self {
        Self {
            tasks: Slab::new(),
            entries: Slab::new(),
            masters: Slab::new(),
            to_ring: Vec::new(),
            to_drop: Vec::new(),
        }
    }

    /// Ends a task's wait. Each wait ends here, once.
    pub fn wake(&mut self, task: TaskId, news: Result<News, Error>) {
        let task = &mut self.tasks[task];
        (task.state, task.timer) = (State::Running, Timer::None);
        assert!(task.news.replace(news).is_none(), "woken twice");
        self.to_ring.extend(task.bell.clone());
    }
}
