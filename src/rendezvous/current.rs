//! The current thread as a task: who it is, and how it sleeps.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Error;
use super::kernel::{News, TaskId, with_kernel};
use super::os::{Bell, thread_local};

thread_local! {
    static CURRENT: RefCell<Option<Current>> = RefCell::default();
}

#[derive(Clone)]
pub struct Current {
    pub id: TaskId,
    pub bell: Arc<Bell>,
}

/// A task's place in the kernel, which it loses when this is dropped.
pub struct Registered(pub TaskId);

impl Registered {
    /// Makes the current thread this task while `body` runs.
    pub fn run<T>(self, body: impl FnOnce(&Current) -> T) -> T {
        let me = Current { id: self.0, bell: Arc::new(Bell::new()) };
        with_kernel(|k| k.tasks[me.id].bell = Some(me.bell.clone()));
        CURRENT.with(|current| current.replace(Some(me.clone())));
        body(&me)
    }
}

impl Drop for Registered {
    fn drop(&mut self) {
        CURRENT
            .with(|current| current.borrow_mut().take_if(|me| me.id == self.0));
        with_kernel(|k| k.remove_task(self.0));
    }
}

/// A thread that is no task becomes one for as long as `body` runs.
pub fn as_task<T>(body: impl FnOnce(&Current) -> T) -> T {
    match CURRENT.with(|current| current.borrow().clone()) {
        Some(me) => body(&me),
        None => Registered(with_kernel(|k| k.add_task("the master", None)))
            .run(body),
    }
}

impl Current {
    /// Sleeps until there is news. If the deadline comes first, `expire` runs,
    /// and the news comes from it or from whoever was quicker.
    pub fn sleep(
        &self,
        mut deadline: Option<Instant>,
        expire: impl Fn(),
    ) -> Result<News, Error> {
        loop {
            if !self.bell.wait(deadline) {
                deadline = None;
                expire();
            }
            if let Some(news) = with_kernel(|k| k.tasks[self.id].news.take()) {
                return news;
            }
        }
    }
}

/// `Instant` overflows where a `Duration` does not, so ten years is the most.
pub fn after(delay: Duration) -> Instant {
    Instant::now() + delay.min(Duration::from_secs(10 * 365 * 24 * 3600))
}
