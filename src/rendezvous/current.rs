//! The current thread as a task: who it is, and how it waits.

use std::cell::{Cell, RefCell};
use std::mem::{self, ManuallyDrop};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Instant;

use super::control::client;
use super::control::protocol::{Action, Choice, Party};
use super::deadline::Deadline;
use super::error::Error;
use super::ids::TaskId;
use super::kernel::{Before, Kernel, Place, Prospect, Stop, with_kernel};
use super::os::{Bell, thread_local};

// Neither has a destructor, so your own thread-locals can use them in theirs.
thread_local! {
    static CURRENT: ManuallyDrop<RefCell<Option<Rc<Current>>>> =
        ManuallyDrop::default();
    /// How many protected actions this thread is in.
    pub static ACTIONS: Cell<usize> = Cell::default();
}

pub struct Current {
    pub id: TaskId,
    bell: Arc<Bell>,
    is_alert: Arc<AtomicBool>,
    /// A select has returned [`Error::Terminated`].
    pub was_terminated: Cell<bool>,
    /// How many bodies of accepts it is in.
    pub accepts: Cell<usize>,
    /// The last failure that it got and that standard error has had already.
    pub said: RefCell<Option<Error>>,
    /// Each deadlock that it has been told of, and where.
    pub deadlocks: RefCell<Vec<(Place, Error)>>,
    /// Under the explorer, it has been woken, and has done nothing else since.
    has_just_woken: Cell<bool>,
}

/// Makes this thread a task until it is dropped.
pub struct Worn(pub Rc<Current>);

pub fn wear(id: TaskId) -> Worn {
    let bell = Arc::new(Bell::new());
    let me = Rc::new(Current {
        id,
        is_alert: with_kernel(|k| k.give_bell(id, bell.clone())),
        bell,
        was_terminated: Cell::new(false),
        accepts: Cell::new(0),
        said: RefCell::new(None),
        deadlocks: RefCell::new(vec![]),
        has_just_woken: Cell::new(false),
    });
    CURRENT.with(|current| current.replace(Some(me.clone())));
    Worn(me)
}

impl Drop for Worn {
    fn drop(&mut self) {
        CURRENT.with(|current| current.take());
    }
}

/// A thread that no master started, for as long as it uses the module.
struct Visitor(Worn);

impl Drop for Visitor {
    fn drop(&mut self) {
        with_kernel(|k| k.forget_task(self.0.0.id));
    }
}

/// The task that this thread is, if it is one just now.
pub fn current() -> Option<Rc<Current>> {
    CURRENT.with(|current| current.borrow().clone())
}

pub fn as_task<T>(body: impl FnOnce(&Current) -> T) -> T {
    if let Some(me) = current() {
        return body(&me);
    }
    let is_controlled = client::is_on();
    let id = with_kernel(|k| {
        let id = k.declare_task("the master", &[]);
        k.start(id, None);
        id
    });
    let visitor = Visitor(wear(id));
    if is_controlled {
        // The explorer knows it by this number from now on.
        mem::forget(visitor);
        client::adopt(id);
        return as_task(body);
    }
    body(&visitor.0.0)
}

/// Rust has printed this thread's panic, so the task need not say it again.
pub fn mark_said(panic: Error) -> Error {
    if let Some(me) = current() {
        me.said.replace(Some(panic.clone()));
    }
    panic
}

/// Runs something that may wait. Whoever waits with an object's lock held
/// stalls all its callers, so that is an error (RM 9.5.1).
pub fn waiting<T>(
    body: impl FnOnce(&Current) -> Result<T, Error>,
) -> Result<T, Error> {
    if is_in_action() {
        let rule = "a protected action must not wait for another task";
        return Err(Error::Program(rule));
    }
    as_task(body)
}

pub fn is_in_action() -> bool {
    ACTIONS.with(Cell::get) > 0
}

/// Each thread has its own `ACTIONS`, so that address names it.
pub fn this_thread() -> usize {
    ACTIONS.with(|actions| std::ptr::from_ref(actions).addr())
}

/// Under the explorer, lets any other task go before this action.
pub fn stop_before(action: Action, place: Option<Place>) {
    if client::is_on() {
        // A saved schedule need not name the steps inside a protected action.
        let action = match action {
            _ if !is_in_action() || action.is_internal() => action,
            Action::Procedure { object } | Action::Function { object } => {
                Action::Enter { object }
            }
            _ => Action::Continue,
        };
        as_task(|me| me.stop(|| Before::Action(action), place));
    }
}

/// The same where only an abort or an exit could tell that the task has waited.
pub fn stop_optionally(action: Action) {
    if client::is_on() {
        let action = if is_in_action() { Action::Continue } else { action };
        as_task(|me| me.stop(|| Before::Optional(action), None));
    }
}

/// Under the explorer, lets any other task drop its clone first. Whoever drops the
/// last one closes the entries.
pub fn drop_handle(party: Party, is_last: bool) {
    if client::is_on() && current().is_some() {
        if !is_last {
            stop_before(Action::DropHandle, None);
        }
        with_kernel(|k| k.touch_handles(party));
    }
}

impl Current {
    /// Under the explorer, waits for the task's turn. Returns what it is to do.
    pub fn stop(
        &self,
        before: impl FnOnce() -> Before,
        place: Option<Place>,
    ) -> Choice {
        if !client::is_on() {
            return Choice::Go;
        }
        self.has_just_woken.set(false);
        client::stop(self.id, Stop { before: before(), place })
    }

    /// Lets others go between the end of a wait and the task's own code.
    pub fn stop_after_wait(&self) {
        if !self.has_just_woken.take() {
            self.stop(|| Before::Optional(Action::Resume), None);
        }
    }

    /// Whether an abort could have reached it. If not, it need not ask.
    pub fn is_alert(&self) -> bool {
        self.is_alert.load(SeqCst)
    }

    /// Sleeps until `look` finds what the task waits for. If a limit comes first,
    /// the task gives up, unless a partner was quicker. The limits are in order
    /// of time, each with the number of its alternative.
    pub fn wait<T>(
        &self,
        mut limits: &[(Deadline, usize)],
        mut look: impl FnMut(&mut Kernel) -> Option<T>,
    ) -> T {
        loop {
            let found = with_kernel(|k| {
                k.fire_delays(self.id);
                look(k).ok_or_else(|| k.prospect(self.id))
            });
            match found {
                Ok(found) => return found,
                Err(Prospect::LeaveQueue(object)) => {
                    object.receive(None);
                    self.has_just_woken.set(false);
                }
                Err(Prospect::Sleep { trigger, at_barrier }) => {
                    if let Some(rank) = self.sleep(limits, trigger, at_barrier)
                    {
                        with_kernel(|k| k.time_out(self.id, limits[rank].1));
                        limits = &[];
                    }
                }
            }
        }
    }

    /// Returns which of the limits has come, if one has.
    fn sleep(
        &self,
        limits: &[(Deadline, usize)],
        trigger: Option<Instant>,
        at_barrier: bool,
    ) -> Option<usize> {
        if client::is_on() {
            let limits =
                limits.iter().map(|(limit, _)| limit.clone()).collect();
            if let Choice::Expire { rank } =
                self.stop(|| Before::Waking(limits), None)
            {
                return Some(rank);
            }
            self.has_just_woken.set(true);
            return None;
        }
        self.bell.linger(at_barrier);
        let limit = limits.first().and_then(|(limit, _)| limit.real());
        let alarm = [limit, trigger].into_iter().flatten().min();
        let has_come = !self.bell.wait(alarm) && alarm != trigger;
        has_come.then_some(0)
    }
}
