//! Lets one task run at a time, for `lamport trace` and `lamport explore`.
//!
//! A task stops before each thing that another task could notice. It then sends
//! the journal to the command, reads whose turn it is, and wakes that task. The
//! command makes every choice, and keeps the virtual time.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Write};
#[cfg(not(unix))]
use std::net::TcpStream as Stream;
#[cfg(unix)]
use std::os::unix::net::UnixStream as Stream;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{panic, process, thread};

use parking_lot::{Condvar, Mutex};

use super::error::message_of;
use super::journal::{self, ADDRESS, EPOCH, note};
use super::kernel::TaskId;

static SCHEDULER: LazyLock<Mutex<Scheduler>> = LazyLock::new(|| {
    let connected = Scheduler::connect();
    Mutex::new(connected.unwrap_or_else(|error| lose_command(&error)))
});

struct Scheduler {
    command: BufReader<Stream>,
    /// The run is being drawn, so nothing that it says may be held back.
    is_drawn: bool,
    /// The one task that may run. `None` until a thread has come first.
    running: Option<TaskId>,
    /// That task is to give up what it waits for.
    gives_up: bool,
    /// What that task's clock shows.
    now: Instant,
    sleepers: HashMap<TaskId, Arc<Condvar>>,
}

/// Makes the first thread that uses the module the running task. The command
/// ends the run if there is a second, since no master started that one.
pub fn adopt(me: TaskId) {
    let mut scheduler = SCHEDULER.lock();
    if scheduler.running.replace(me).is_some() {
        note!("stranger");
        scheduler.send();
        loop {
            thread::park();
        }
    }
    note!("first {me}");
}

/// Lets the command choose who runs, and waits for this task's next turn.
/// Returns whether the task is to give up.
pub fn stop(me: TaskId) -> bool {
    hand_over();
    await_turn(me)
}

pub fn hand_over() {
    let mut scheduler = SCHEDULER.lock();
    let [task, gives_up, nanos] =
        scheduler.ask().unwrap_or_else(|error| lose_command(&error));
    scheduler.running = Some(task as TaskId);
    scheduler.gives_up = gives_up == 1;
    scheduler.now = *EPOCH + Duration::from_nanos(nanos);
    if let Some(sleeper) = scheduler.sleepers.get(&(task as TaskId)) {
        sleeper.notify_one();
    }
}

pub fn await_turn(me: TaskId) -> bool {
    let mut scheduler = SCHEDULER.lock();
    let sleeper = scheduler.sleepers.entry(me).or_default().clone();
    sleeper.wait_while(&mut scheduler, |all| all.running != Some(me));
    scheduler.gives_up
}

pub fn now() -> Instant {
    SCHEDULER.lock().now
}

/// Sends the journal at once, in case the program ends before its next stop.
pub fn send() {
    if journal::is_kept() {
        SCHEDULER.lock().send();
    }
}

/// The command picks each seed, so that it can repeat the run.
pub fn seed() -> u64 {
    note!("seed");
    let answer = SCHEDULER.lock().ask();
    answer.unwrap_or_else(|error| lose_command(&error))[0]
}

impl Scheduler {
    fn connect() -> io::Result<Self> {
        let address = ADDRESS.as_ref().expect("the journal is kept");
        let stream = Stream::connect(&*address.to_string_lossy())?;
        let mut scheduler = Self {
            command: BufReader::new(stream),
            is_drawn: false,
            running: None,
            gives_up: false,
            now: *EPOCH,
            sleepers: HashMap::new(),
        };
        scheduler.is_drawn = scheduler.ask()?[0] == 1;
        panic::set_hook(Box::new(|panic| {
            if let Some(place) = panic.location() {
                note!("at {} {}", place.line(), place.file());
            }
            note!("raise {}", message_of(panic.payload()));
            send();
        }));
        Ok(scheduler)
    }

    /// Every answer is three numbers. The command sends ahead those that it
    /// knows from an earlier run, which saves waiting for each.
    fn ask(&mut self) -> io::Result<[u64; 3]> {
        if self.command.buffer().is_empty() {
            self.send();
        }
        let mut line = String::new();
        self.command.read_line(&mut line)?;
        if self.command.buffer().is_empty() {
            self.send();
        }
        let numbers = line.split_whitespace().flat_map(str::parse);
        let answer = Vec::from_iter(numbers).try_into();
        answer.map_err(|_| io::ErrorKind::UnexpectedEof.into())
    }

    fn send(&mut self) {
        if self.is_drawn {
            io::stdout().flush().ok();
        }
        let sent = self.command.get_mut().write_all(journal::take().as_bytes());
        sent.unwrap_or_else(|error| lose_command(&error));
    }
}

fn lose_command(error: &io::Error) -> ! {
    eprintln!("the command that schedules this program is gone: {error}");
    process::exit(2)
}
