//! What the explorer and a program say to each other. Both import this file.
//!
//! Each side begins with the line [`VERSION`], and the explorer sends a
//! [`Setup`]. From then on the program sends a [`Report`] whenever its running
//! task stops, and the explorer answers with a [`Command`].

#![allow(missing_docs, reason = "a field's name says what it is")]

use std::collections::BTreeSet;
use std::panic::Location;
use std::time::Duration;

use super::text_form::{TextForm, Words, with_text_form};
use crate::rendezvous::ids::{EntryId, MasterId, ObjectId, TaskId};

/// Raise the number with any change to a message.
pub const VERSION: &str = "lamport-rendezvous protocol 4\n";

/// The environment variable that says where the explorer listens.
pub const ADDRESS: &str = "LAMPORT_SCHEDULER";

with_text_form! {
    // From the explorer to the program.

    #[derive(Clone, Default)]
    pub struct Setup {
        /// What `seed()` is worked out from.
        pub seed: u64,
        /// The run is to be shown, so every event and source line is wanted.
        pub is_traced: bool,
        pub shortcuts: Shortcuts,
        /// Steps that an earlier run took. The program takes them unasked.
        pub prefix: Vec<Step>,
    }

    /// Orders that the program does not offer, because nobody could tell them
    /// from one that it does. The search begins with all of these, and its
    /// `Findings` turn them off. `default()` has none, and `trace` uses that.
    #[derive(Clone, Default, PartialEq)]
    pub struct Shortcuts {
        /// A call waits outside the queue until its server is at that entry, so
        /// that arrival and accept are one step. Its offer has a [`Gate`] meanwhile.
        /// `is_held_back`, in `stepping/enabled.rs`, has the exceptions.
        pub holds_calls_back: bool,
        /// The names of the tasks whose calls are not held back all the same.
        pub visible_queues: BTreeSet<String>,
        /// A task runs past the stops that matter only to an abort or an exit.
        pub skips_optional_stops: bool,
        /// It also runs past the stops before these; see [`Action::INTERNAL`].
        pub skipped_actions: Vec<Action>,
    }

    pub enum Command {
        Take { step: Step },
        /// Asks for [`Report::Snapshots`].
        Describe,
    }

    // From the program to the explorer.

    pub enum Report {
        /// Events are sent apart, since the program may end before it stops.
        Events { notes: Vec<Note> },
        /// The step is over, and has touched these things.
        Stopped { footprint: Vec<Touch>, state: State },
        Snapshots { snapshots: Vec<Snapshot> },
        /// A step of the prefix was not possible this time.
        Diverged,
        /// A second thread that no master started uses the module.
        Stranger,
    }

    // What can happen next.

    /// The program between two steps.
    #[derive(Clone, Default, PartialEq)]
    pub struct State {
        /// How many steps have been counted.
        pub steps: usize,
        pub offers: Vec<Offer>,
        /// The entries that their tasks are waiting at.
        pub accepting: Vec<EntryId>,
        /// The entries whose tasks will never accept them again.
        pub closed: Vec<EntryId>,
        /// Some task besides the first has started, and has not ended.
        pub has_dependents: bool,
    }

    /// Who moves, and which way.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Step {
        pub task: TaskId,
        pub choice: Choice,
    }

    /// `rank` is 0 for the earliest of several time limits.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Choice {
        /// The task does what it has stopped before.
        Go,
        /// Its delay ends, or the time limit of its call or its select.
        Expire { rank: usize },
        /// The triggering delay of an abortable part ends.
        Trigger { rank: usize },
    }

    /// A step that is possible, if its gate is open.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Offer {
        pub step: Step,
        pub action: Action,
        pub gate: Option<Gate>,
        /// What the task's clock shows now.
        pub clock: Duration,
        /// The earliest time at which it could take the step.
        pub time: Duration,
        /// A serial number, from when the task stopped or was woken. The offer that
        /// has waited longer has the lower one.
        pub serial: u64,
        /// How often the task has looked here already, with nothing changed.
        pub repeats: usize,
        /// See [`Shortcuts::skips_optional_stops`].
        pub is_optional: bool,
        /// `FILE:LINE`, if the run is traced, or the step repeats or gives up.
        pub place: Option<String>,
    }

    /// What a step does. To add a kind, as [`Action::Status`] was added:
    ///
    /// 1. In the module, call `stop_before` where the program does it, and
    ///    `stop_optionally` afterwards. `Task::status` is a model, and so is
    ///    `Entry::count`, which may need an object's lock.
    /// 2. In the kernel, `read` or `write` each [`Resource`] that it touches, and
    ///    `write` that resource wherever else it changes. New shared state needs a
    ///    resource of its own. To read a queue use `read_queue`, which also keeps
    ///    its calls from being held back. The compiler cannot check this, and
    ///    without it the search would skip schedules.
    /// 3. Have the kernel give its target a label and `note` an [`Event`], as
    ///    `note_status_read` does. `trace/recorder.rs` makes a row of that, and
    ///    `draw_marks` draws the row as a call unless you choose another arrow.
    /// 4. Sort that event in `watch_for_polling`, in `stepping/polling.rs`. If the
    ///    step changes anything, call `change`, or a loop of it may be set aside as
    ///    polling. If it only reads, give it a `Subject`, and add it to `repeats`
    ///    and `see` there, and to `polled` in `execution/ending.rs`.
    /// 5. Unless you change `is_counted`, `is_implicit` and `adds_depth`, it has a
    ///    number, a schedule must name it, and it counts towards the depth.
    /// 6. The compiler asks for the rest. Raise [`VERSION`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Action {
        /// A new task runs to its first stop.
        Begin,
        /// The task goes on after a wait or a procedure, or into `Master::start`.
        Resume,
        /// It goes on with something that takes more than one step.
        Continue,
        /// It goes into `Master::spawn`.
        Spawn,
        Call { entry: EntryId },
        /// A conditional call of a protected entry.
        TryCall { entry: EntryId },
        Requeue { entry: EntryId },
        /// It begins an accept or a select.
        Accept,
        Procedure { object: ObjectId },
        Function { object: ObjectId },
        /// It takes an object's lock from inside another, or after waiting.
        Enter { object: ObjectId },
        Count { entry: EntryId },
        Status { task: TaskId },
        Abort { task: TaskId },
        Close { entry: EntryId },
        /// In a protected action, it goes on to look for a queued call to serve.
        ServeNext,
        /// It drops one of several clones of an object, or of an unstarted task.
        DropHandle,
        /// It comes to the end of an abortable part.
        EndPart,
        /// It comes to the end of a master's body.
        Leave,
        /// It ends.
        End,
        /// Its delay ends.
        Wake,
        /// It takes `else` or `or delay`, or withdraws its call.
        GiveUp,
        /// Its triggering delay ends.
        Interrupt,
    }

    /// What a step needs of another task.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Gate {
        /// A call of this entry would be accepted or refused at once.
        Answered { entry: EntryId },
        /// It would not be refused.
        Callable { entry: EntryId },
    }

    // What a step has touched.

    /// One access of one resource. All those of a step are its *footprint*.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Touch {
        pub resource: Resource,
        pub access: Access,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Resource {
        /// Where a task is in its code, its calls, and whether it is aborted.
        Task { task: TaskId },
        /// A task's queues, and the entries that it waits at.
        Queues { task: TaskId },
        /// Whether a task is callable, and whether it has ended.
        Status { task: TaskId },
        /// A protected object: its lock, its variables and its queues.
        Object { object: ObjectId },
        /// Which of a master's tasks are still busy.
        Master { master: MasterId },
        /// How many clones a task or an object has. The last closes its entries.
        Handles { party: Party },
        /// The handlers that masters have for failures.
        Handlers,
        /// Who waits for whom, as far as a circle of calls goes.
        Waits,
        /// Every step reads this, so one that writes it conflicts with them all.
        Program,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Access {
        Read,
        /// A change that commutes with others of its kind, as counting does.
        Update,
        Write,
        /// The step has waited for every earlier update, so it races with none.
        Await,
    }

    // What has happened.

    #[derive(Clone)]
    pub struct Note {
        /// The number of the step, and its task, whose clock showed `time`.
        pub step: usize,
        pub task: Option<TaskId>,
        pub time: Duration,
        pub event: Event,
    }

    /// A task or a protected object.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Party {
        Task { task: TaskId },
        Object { object: ObjectId },
    }

    #[derive(Clone)]
    pub enum Event {
        /// It takes part from now on, under a label that no other party has.
        Named { party: Party, label: String },
        /// `suffix` follows its owner's name: `.take`, `[2]`, or nothing.
        EntryNamed { entry: EntryId, owner: Party, suffix: String },
        Doing { task: TaskId, doing: Doing },
        Started { task: TaskId },
        Ended,

        Called { caller: TaskId, entry: EntryId },
        Accepted { caller: TaskId, entry: EntryId },
        Replied { caller: TaskId, entry: EntryId },
        Requeued { caller: TaskId, from: EntryId, to: EntryId, with_abort: bool },
        Withdrawn { caller: TaskId, entry: EntryId },
        Refused { caller: TaskId, entry: EntryId, error: String },

        Awaits { open: Vec<EntryId>, has_terminate: bool, until: Option<Duration> },
        TookElse,
        TimedOut,
        Delays { until: Duration, place: String },
        Woke,

        RanProcedure { object: ObjectId },
        RanFunction { object: ObjectId },
        Counted { entry: EntryId, count: usize },
        ReadStatus { task: TaskId },

        Aborts { task: TaskId },
        Aborted { task: TaskId },
        BeganPart { until: Option<Duration> },
        LeftPart,
        Triggered { task: TaskId },

        EndedBody,
        Terminated { task: TaskId },
        Left { master: MasterId },

        Raised { cause: String, place: String, is_panic: bool },
        Handled { cause: String },
        Failed { cause: String },
        /// The master will return this, once its tasks have ended.
        BodyFailed { master: MasterId, cause: String },
        Deadlock { report: String },

        UsedSeed,
        /// [`State::has_dependents`] has become true.
        FirstDependent,
        /// The order of arrival in this task's queues can be seen.
        QueueSeen { name: String },
        /// Some task can be stopped between two of its actions.
        MayInterrupt,
        /// The program can tell when a task takes this internal step.
        InternalSeen { action: Action },
        /// A loop that seemed to poll has ended, though nothing had changed.
        LoopEnded { place: String, repeats: usize },
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Doing {
        Running,
        /// It waits at an accept.
        Accepting,
        /// Its call is in a queue, or it waits for an object's lock.
        Queued,
        /// Its call is in a rendezvous.
        Held,
        Delayed,
        /// It waits for the tasks of its master.
        Leaving,
        Ended,
    }

    /// A task that has not ended, when a run is cut.
    #[derive(Clone)]
    pub struct Snapshot {
        pub task: TaskId,
        pub doing: Doing,
        /// What it waits for, in the words of a deadlock's report.
        pub waits_for: Option<String>,
        pub polls: Option<Polling>,
        pub place: Option<String>,
        /// How many steps it has taken, and the number of the last.
        pub steps: usize,
        pub last_step: usize,
    }

    /// A task has done nothing since the step `since` but look, to no effect.
    #[derive(Clone)]
    pub struct Polling {
        pub since: usize,
        /// What it does again and again.
        pub actions: Vec<Action>,
        pub place: String,
    }
}

impl State {
    pub fn is_open(&self, gate: Gate) -> bool {
        match gate {
            Gate::Answered { entry } => {
                self.accepting.contains(&entry) || self.closed.contains(&entry)
            }
            Gate::Callable { entry } => !self.closed.contains(&entry),
        }
    }

    /// The offers that can be taken now.
    pub fn enabled(&self) -> impl Iterator<Item = &Offer> {
        self.offers.iter().filter(|offer| match offer.gate {
            Some(gate) => self.is_open(gate),
            None => true,
        })
    }

    #[cfg(feature = "lab")]
    pub fn offer(&self, step: Step) -> Option<&Offer> {
        self.enabled().find(|offer| offer.step == step)
    }
}

#[cfg(feature = "lab")]
impl Offer {
    pub fn gives_up(&self) -> bool {
        self.action.gives_up()
    }
}

impl Action {
    /// Few programs can tell when these happen. It takes a count of an object's queue
    /// from inside another, a call of an entry whose owner has been dropped, or a
    /// destructor of an object's variables that uses the module.
    pub const INTERNAL: [Self; 2] = [Self::ServeNext, Self::DropHandle];

    pub fn gives_up(self) -> bool {
        matches!(self, Self::GiveUp | Self::Interrupt)
    }

    /// Whether it is numbered, and counts towards `--max-steps`.
    pub fn is_counted(self) -> bool {
        use Action::*;
        !self.is_internal()
            && !matches!(self, Begin | Resume | Continue | Spawn | Close { .. })
    }

    #[cfg(feature = "lab")]
    pub fn is_rest_of_statement(self) -> bool {
        self == Self::Continue || self.is_internal()
    }

    pub fn is_internal(self) -> bool {
        Self::INTERNAL.contains(&self)
    }
}

impl Access {
    /// Whether the order of two accesses to one resource matters.
    pub fn conflicts_with(self, other: Self) -> bool {
        use Access::*;
        !matches!(
            (self, other),
            (Read, Read) | (Update, Update) | (Await, _) | (_, Await)
        )
    }

    /// Whether it must come after an earlier access to the same resource.
    pub fn follows(self, earlier: Self) -> bool {
        match self {
            Self::Await => matches!(earlier, Self::Update | Self::Write),
            _ => self.conflicts_with(earlier),
        }
    }
}

impl Event {
    /// Whether the explorer needs it even if the run is not to be shown.
    pub fn bears_on_verdict(&self) -> bool {
        use Event::*;
        matches!(
            self,
            Named { .. }
                | EntryNamed { .. }
                | Left { .. }
                | Raised { .. }
                | Failed { .. }
                | BodyFailed { .. }
                | Deadlock { .. }
                | UsedSeed
                | FirstDependent
                | QueueSeen { .. }
                | MayInterrupt
                | InternalSeen { .. }
                | LoopEnded { .. }
        )
    }
}

/// A line of the program as `FILE:LINE`, with forward slashes and no `../`.
pub fn spell(place: &Location) -> String {
    let mut parts = vec![];
    for part in place.file().split(['/', '\\']) {
        match part {
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    format!("{}:{}", parts.join("/"), place.line())
}
