//! The current thread as a task: who it is, and how it waits.

use std::cell::{Cell, RefCell};
use std::fmt::Arguments;
use std::mem::{self, ManuallyDrop};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Instant;

use super::error::{Error, insist};
use super::journal::{self, nanos, note};
use super::kernel::{Kernel, Place, Prospect, TaskId, with_kernel};
use super::os::{Bell, thread_local};
use super::scheduler;
use super::time::clock;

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
    /// The last failure that it got and that standard error has had already.
    pub said: RefCell<Option<Error>>,
    /// It has done nothing that others could notice since its last stop.
    is_rested: Cell<bool>,
}

/// Makes this thread a task until it is dropped.
pub struct Worn(pub Rc<Current>);

pub fn wear(id: TaskId) -> Worn {
    let bell = Arc::new(Bell::new());
    let is_alert = with_kernel(|k| k.give_bell(id, bell.clone()));
    let (was_terminated, said, is_rested) = Default::default();
    let me = Rc::new(Current {
        id,
        bell,
        is_alert,
        was_terminated,
        said,
        is_rested,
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

pub fn as_task<T>(body: impl FnOnce(&Current) -> T) -> T {
    if let Some(me) = CURRENT.with(|current| current.borrow().clone()) {
        return body(&me);
    }
    let id = with_kernel(|k| {
        let id = k.declare_task("the master", &[]);
        k.start(id, None);
        id
    });
    let visitor = Visitor(wear(id));
    if journal::is_kept() {
        // The scheduler knows it by this number from now on.
        mem::forget(visitor);
        scheduler::adopt(id);
        return as_task(body);
    }
    body(&visitor.0.0)
}

/// Rust has printed this thread's panic, so the task need not say it again.
pub fn mark_said(panic: Error) -> Error {
    if let Some(me) = CURRENT.with(|current| current.borrow().clone()) {
        me.said.replace(Some(panic.clone()));
    }
    panic
}

/// Runs something that may wait. Whoever waits with an object's lock held
/// stalls all its callers, so that is an error (RM 9.5.1).
pub fn waiting<T>(
    body: impl FnOnce(&Current) -> Result<T, Error>,
) -> Result<T, Error> {
    if ACTIONS.with(Cell::get) > 0 {
        let rule = "a protected action must not wait for another task";
        return Err(Error::Program(rule));
    }
    as_task(body)
}

/// Under the scheduler, lets any other task go before this `step`. Returns
/// whether the task is to give up. No task stops inside a protected action.
pub fn stop(place: Option<Place>, step: Arguments) -> bool {
    journal::is_kept()
        && ACTIONS.with(Cell::get) == 0
        && as_task(|me| {
            if let Some(place) = place {
                note!("at {} {}", place.line(), place.file());
            }
            note!("stop {step}");
            me.is_rested.set(false);
            scheduler::stop(me.id)
        })
}

impl Current {
    /// Sleeps until `look` finds what the task waits for. If the limit comes
    /// first, the task gives up, unless a partner was quicker.
    pub fn wait<T>(
        &self,
        mut limit: Option<Instant>,
        mut look: impl FnMut(&mut Kernel) -> Option<T>,
    ) -> T {
        loop {
            let found = with_kernel(|k| {
                k.fire_delays(self.id, clock);
                look(k).ok_or_else(|| k.prospect(self.id))
            });
            match found {
                Ok(found) => return found,
                Err(Prospect::LeaveQueue(object)) => {
                    object.receive(None);
                    self.stir();
                }
                Err(Prospect::Sleep { trigger, at_barrier }) => {
                    if self.sleep(limit, trigger, at_barrier) {
                        limit = None;
                        with_kernel(|k| k.time_out(self.id));
                    }
                }
            }
        }
    }

    /// Returns whether the limit has come.
    fn sleep(
        &self,
        limit: Option<Instant>,
        trigger: Option<Instant>,
        at_barrier: bool,
    ) -> bool {
        if journal::is_kept() {
            let gives_up = match limit {
                Some(time) => stop(None, format_args!("sleep {}", nanos(time))),
                None => stop(None, format_args!("sleep")),
            };
            self.is_rested.set(!gives_up);
            return gives_up;
        }
        self.bell.linger(at_barrier);
        let alarm = [limit, trigger].into_iter().flatten().min();
        !self.bell.wait(alarm) && alarm != trigger
    }

    /// What Ada calls an abort completion point: the end of each wait.
    pub fn heed_abort(&self) -> Result<(), Error> {
        match self.hear_of_abort() {
            None => Ok(()),
            Some(false) => Err(Error::Aborted),
            Some(true) => Err(insist(Error::Aborted)),
        }
    }

    /// For a statement that ends by passing on its body's [`Error::Aborted`],
    /// and so cannot tell by then whether the task has ignored an earlier one.
    pub fn insist_on_abort(&self) -> Result<(), Error> {
        match with_kernel(|k| k.knows_of_abort(self.id)) {
            true => Err(insist(Error::Aborted)),
            false => Ok(()),
        }
    }

    /// If the task is aborted: whether it has been told so before.
    pub fn hear_of_abort(&self) -> Option<bool> {
        self.rest();
        self.stir();
        if !self.is_alert.load(SeqCst) {
            return None;
        }
        with_kernel(|k| {
            k.fire_delays(self.id, clock);
            k.tell_of_abort(self.id)
        })
    }

    /// Under the scheduler, lets others go before the task's own code does.
    pub fn rest(&self) {
        if !self.is_rested.get() {
            stop(None, format_args!("resume"));
            self.is_rested.set(true);
        }
    }

    /// It has changed something since it last slept.
    pub fn stir(&self) {
        self.is_rested.set(false);
    }
}
