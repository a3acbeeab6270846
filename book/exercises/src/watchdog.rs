//! Runs a student's code, which may panic or never return.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::{Rejection, paths};

pub const TICK: Duration = Duration::from_millis(1);

/// Ticks and not a deadline: a busy machine stretches them, and one that is
/// suspended counts none.
const PATIENCE: u32 = 10_000;

pub fn holds_within(ticks: u32, condition: impl Fn() -> bool) -> bool {
    (0..ticks).inspect(|_| thread::sleep(TICK)).any(|_| condition())
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: Cell<String> = const { Cell::new(String::new()) };
}

/// Turns a panic into `panicked at PLACE: MESSAGE`, and prints nothing.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if CATCHING.get() {
                let text = panic.to_string().replace('\n', " ");
                CAUGHT.set(paths::shortened(&text));
            } else {
                usual(panic);
            }
        }));
    });
    let was_catching = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(was_catching);
    result.map_err(|_| CAUGHT.take())
}

/// Work on a thread of its own. If it never ends, it goes with the process.
pub struct Running<T> {
    /// The subject of the sentences that report trouble.
    pub name: &'static str,
    thread: JoinHandle<()>,
    result: Receiver<Result<T, String>>,
}

impl<T: Send + 'static> Running<T> {
    pub fn start(
        name: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Self {
        let (done, result) = mpsc::channel();
        let thread = thread::spawn(move || drop(done.send(catch(work))));
        Self { name, thread, result }
    }

    pub fn has_ended(&self) -> bool {
        self.thread.is_finished()
    }

    /// Lets `delay` pass, unless the work ends first.
    pub fn pause(&self, delay: Duration) {
        let start = Instant::now();
        while !self.has_ended() && start.elapsed() < delay {
            thread::sleep(10 * TICK);
        }
    }

    /// Does the work end, or `condition` hold, within ten seconds or so?
    pub fn ends_or(&self, condition: impl Fn() -> bool) -> bool {
        holds_within(PATIENCE, || self.has_ended() || condition())
    }

    pub fn result(&self) -> Result<T, Rejection> {
        self.result_while(|| ())
    }

    /// Waits for as long as `progress` keeps changing.
    pub fn result_while<P: PartialEq>(
        &self,
        progress: impl Fn() -> P,
    ) -> Result<T, Rejection> {
        while !self.has_ended() {
            let before = progress();
            if !self.ends_or(|| progress() != before) {
                return Err(self.stuck());
            }
        }
        let result = self.result.recv().expect("it is asked for once");
        result.map_err(|why| Rejection::Wrong(format!("{} {why}", self.name)))
    }

    pub fn stuck(&self) -> Rejection {
        Rejection::NoAnswer(format!(
            "{} has not returned after ten seconds: it loops, or waits for \
             something that will not come.",
            self.name
        ))
    }
}
