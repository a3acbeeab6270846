//! Lets one task run at a time, and asks the explorer whose turn it is.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Write};
#[cfg(not(unix))]
use std::net::TcpStream as Stream;
#[cfg(unix)]
use std::os::unix::net::UnixStream as Stream;
use std::panic::PanicHookInfo;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{env, panic, process, thread, vec};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::flusher::Flusher;
use super::protocol::*;
use super::text_form::TextForm;
use crate::rendezvous::ids::TaskId;
use crate::rendezvous::kernel::{Stop, is_inside_kernel, with_kernel};
use crate::rendezvous::panics::message_of;

/// In a long prefix, the explorer hears this often that the program is alive.
const HEARTBEAT: Duration = Duration::from_millis(200);

static CLIENT: LazyLock<Option<Mutex<Client>>> = LazyLock::new(|| {
    // A child of a controlled program inherits the address, but by then nobody
    // listens there, so it runs plainly.
    let explorer = Stream::connect(env::var(ADDRESS).ok()?).ok()?;
    Some(Mutex::new(or_exit(Client::greet(explorer))))
});

struct Client {
    explorer: BufReader<Stream>,
    last_sent: Instant,
    /// The steps still to be taken unasked.
    prefix: vec::IntoIter<Step>,
    /// The step that is being taken. `None` until a thread has come first.
    turn: Option<Step>,
    sleepers: HashMap<TaskId, Arc<Condvar>>,
    flusher: Option<Flusher>,
}

/// Whether the explorer controls this run.
pub fn is_on() -> bool {
    CLIENT.is_some()
}

/// Connects now, if the run is controlled, so that what follows is noted.
pub fn connect() {
    LazyLock::force(&CLIENT);
}

fn client() -> MutexGuard<'static, Client> {
    CLIENT.as_ref().expect("the run is controlled").lock()
}

/// Makes the first thread that uses the module the running task. The explorer
/// ends the run if there is a second, since no master started that one.
pub fn adopt(task: TaskId) {
    let mut client = client();
    if client.turn.replace(Step { task, choice: Choice::Go }).is_some() {
        or_exit(client.send(&Report::Stranger));
        loop {
            thread::park();
        }
    }
    with_kernel(|k| k.adopt_first_task(task));
    // The explorer has to hear of the task, even if that never stops.
    if client.prefix.len() == 0 {
        or_exit(client.send_events());
    }
}

/// Lets any other task go first. Returns what this one is to do.
pub fn stop(me: TaskId, stop: Stop) -> Choice {
    if !with_kernel(|k| k.reach_stop(stop)) {
        return Choice::Go;
    }
    hand_over();
    await_turn(me)
}

/// Ends the running task's step, and begins the next.
pub fn hand_over() {
    let mut client = client();
    let step = or_exit(client.next_step());
    client.turn = Some(step);
    let sleeper = client.sleepers.get(&step.task).cloned();
    drop(client);
    if let Some(sleeper) = sleeper {
        sleeper.notify_one();
    }
}

pub fn await_turn(me: TaskId) -> Choice {
    let mut client = client();
    let sleeper = client.sleepers.entry(me).or_default().clone();
    loop {
        match client.turn {
            Some(step) if step.task == me => return step.choice,
            _ => sleeper.wait(&mut client),
        }
    }
}

/// Tells the explorer of something that happens outside the kernel.
pub fn note(event: impl FnOnce() -> Event) {
    if is_on() {
        let event = event();
        with_kernel(|k| k.note(event));
    }
}

/// The same, at once, since the program may end before it stops again.
pub fn note_now(event: impl FnOnce() -> Event) {
    if is_on() {
        note(event);
        or_exit(client().send_events());
    }
}

/// Runs code that follows an internal step. If that code takes a step of its own,
/// other tasks can tell when the internal one was taken.
pub fn note_if_it_steps(code: impl FnOnce(), action: Action) {
    let steps = || is_on().then(|| with_kernel(|k| k.steps_beside_others()))?;
    let before = steps();
    code();
    if before.is_some() && steps() != before {
        note(|| Event::InternalSeen { action });
    }
}

impl Client {
    fn greet(mut explorer: Stream) -> io::Result<Self> {
        #[cfg(not(unix))]
        explorer.set_nodelay(true)?;
        explorer.write_all(VERSION.as_bytes())?;
        let mut explorer = BufReader::new(explorer);
        if read_line(&mut explorer)? != VERSION {
            return Err(io::Error::other("it is of another release"));
        }
        let setup: Setup = receive(&mut explorer)?;
        with_kernel(|k| k.begin_stepping(&setup));
        panic::set_hook(Box::new(report_panic));
        Ok(Self {
            explorer,
            last_sent: Instant::now(),
            prefix: setup.prefix.into_iter(),
            turn: None,
            sleepers: HashMap::new(),
            flusher: setup.is_traced.then(Flusher::start),
        })
    }

    fn next_step(&mut self) -> io::Result<Step> {
        let footprint = with_kernel(|k| k.end_step());
        let step = match self.prefix.next() {
            Some(step) => {
                if self.last_sent.elapsed() > HEARTBEAT {
                    self.send_events()?;
                }
                step
            }
            None => self.ask(footprint)?,
        };
        if !with_kernel(|k| k.begin_step(step)) {
            self.send(&Report::Diverged)?;
            return Err(io::Error::other("it asked for an impossible step"));
        }
        Ok(step)
    }

    fn ask(&mut self, footprint: Vec<Touch>) -> io::Result<Step> {
        let state = with_kernel(|k| k.state());
        // One write for both, so that the explorer is woken only once.
        let stopped = Report::Stopped { footprint, state };
        let lines = self.events().to_line() + &stopped.to_line();
        self.explorer.get_mut().write_all(lines.as_bytes())?;
        loop {
            match receive(&mut self.explorer)? {
                Command::Take { step } => return Ok(step),
                Command::Describe => {
                    let snapshots = with_kernel(|k| k.snapshots());
                    self.send(&Report::Snapshots { snapshots })?;
                }
            }
        }
    }

    /// All that has happened since this was last asked.
    fn events(&mut self) -> Report {
        self.flusher.take_if(|flusher| !flusher.flush());
        Report::Events { notes: with_kernel(|k| k.take_notes()) }
    }

    fn send_events(&mut self) -> io::Result<()> {
        let events = self.events();
        self.send(&events)
    }

    fn send(&mut self, report: &Report) -> io::Result<()> {
        self.last_sent = Instant::now();
        self.explorer.get_mut().write_all(report.to_line().as_bytes())
    }
}

fn report_panic(panic: &PanicHookInfo) {
    // The kernel cannot take a note of a bug of its own.
    if is_inside_kernel() {
        eprintln!("a bug in the `rendezvous` module: {panic}");
        process::abort();
    }
    let cause = message_of(panic.payload()).to_owned();
    let place = panic.location().map(spell).unwrap_or_default();
    note_now(|| Event::Raised { cause, place, is_panic: true });
}

fn read_line(explorer: &mut BufReader<Stream>) -> io::Result<String> {
    let mut line = String::new();
    explorer.read_line(&mut line).map(|_| line)
}

fn receive<T: TextForm>(explorer: &mut BufReader<Stream>) -> io::Result<T> {
    let message = T::from_line(&read_line(explorer)?);
    message.ok_or_else(|| io::Error::other("it has gone"))
}

fn or_exit<T>(result: io::Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("cannot go on under the `lamport` command: {error}");
        process::exit(2)
    })
}
