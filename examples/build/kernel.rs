//! Who waits for what, under one lock. Versions 2 to 5 all stand on this.

use std::collections::BTreeMap;
use std::thread::{self, JoinHandle};

use parking_lot::{Condvar, Mutex, MutexGuard};

// ANCHOR: records
/// Of a task or of an entry.
pub type Name = &'static str;

pub struct Call {
    pub caller: Name,
    pub entry: Name,
    pub argument: u32,
}

#[derive(Debug, PartialEq)]
pub enum State {
    Running,
    /// Its call waits at this entry, and may leave.
    Queued(Name),
    /// Its call can end only with a reply.
    Held,
    /// It waits for a call of any of these entries.
    Accepting(Vec<Name>),
}

/// What a task is woken for.
pub enum News {
    Called(Call),
    Served(u32),
}

pub struct Kernel {
    pub tasks: BTreeMap<Name, State>,
    pub news: BTreeMap<Name, News>,
    /// The calls that wait, at any entry, oldest first.
    pub queue: Vec<Call>,
}
// ANCHOR_END: records

pub static KERNEL: Mutex<Kernel> = Mutex::new(Kernel {
    tasks: BTreeMap::new(),
    news: BTreeMap::new(),
    queue: Vec::new(),
});

/// Notified whenever a task's state changes.
pub static CHANGED: Condvar = Condvar::new();

impl Kernel {
    pub fn set(&mut self, task: Name, state: State) {
        self.tasks.insert(task, state);
        CHANGED.notify_all();
    }

    pub fn wake(&mut self, task: Name, news: News) {
        self.news.insert(task, news);
        self.set(task, State::Running);
    }

    pub fn is_accepting(&self, task: Name) -> bool {
        matches!(self.tasks.get(task), Some(State::Accepting(_)))
    }

    pub fn print(&self) {
        for (task, state) in &self.tasks {
            println!("  {task} is {state:?}");
        }
    }
}

/// Sleeps until `ready` is true, and returns with the lock held.
pub fn until(ready: impl Fn(&Kernel) -> bool) -> MutexGuard<'static, Kernel> {
    let mut kernel = KERNEL.lock();
    CHANGED.wait_while(&mut kernel, |kernel| !ready(kernel));
    kernel
}

/// Runs `body` on a new thread, and keeps a record of it until it ends.
pub fn start(
    me: Name,
    body: impl FnOnce(Name) + Send + 'static,
) -> JoinHandle<()> {
    KERNEL.lock().set(me, State::Running);
    thread::spawn(move || {
        body(me);
        KERNEL.lock().tasks.remove(me);
        CHANGED.notify_all();
    })
}
