//! Calls a protected object step by step, and reads its queues after each.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use lamport_rendezvous::rendezvous::{Entry, Error, Protected, Timed, entries};

use crate::scene::{self, Line, story};
use crate::waiting::comes_true;
use crate::watchdog::Running;
use crate::{Rejection, Verdict};

// ANCHOR: given
pub const FLOORS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub from: usize,
    pub to: usize,
}

entries! {
    pub struct CarEntries {
        pub ride: Entry<Trip>,
        pub waiting: [Entry<Trip>; FLOORS],
        pub riding: [Entry<Trip>; FLOORS],
    }
}

#[derive(Default)]
pub struct State {
    pub here: usize,
    pub aboard: u32,
}

pub type Car = Protected<CarEntries, State>;
// ANCHOR_END: given

/// How long a timed call waits.
const LIMIT: Duration = Duration::from_millis(50);

pub fn scenes() -> Vec<Vec<Line>> {
    scene::parse(include_str!("../../../original/exercises/lift.txt"))
}

pub fn judge(car: fn() -> Car) -> Verdict {
    let scenes = scenes();
    scenes.iter().try_for_each(|scene| play(car, scene))?;
    Ok(format!(
        "After every step of {} scenes, your queues had the lengths of Ada's, \
         and the same passengers had arrived or given up.\nNot judged: two \
         calls at the same instant, and conditional calls.",
        scenes.len()
    ))
}

#[derive(Default)]
struct Progress {
    steps: AtomicUsize,
    /// Stands still if a body never gives up the object's lock.
    looks: AtomicUsize,
}

fn play(car: fn() -> Car, scene: &[Line]) -> Result<(), Rejection> {
    let progress = Arc::new(Progress::default());
    let (lines, shared) = (scene.to_vec(), progress.clone());
    let running = Running::start("The protected body", move || {
        let mut stage = Stage { car: car(), calls: vec![], progress: &shared };
        lines.iter().try_for_each(|line| {
            line.compare(&stage.step(line))?;
            shared.steps.fetch_add(1, Relaxed);
            Ok(())
        })
    });
    let verdict = running.result_while(|| progress.looks.load(Relaxed));
    let verdict = verdict.and_then(|verdict| verdict);
    verdict
        .map_err(|why| why.after(&story(scene, progress.steps.load(Relaxed))))
}

type Call = JoinHandle<Result<Timed<Trip, ()>, Error>>;

struct Stage<'a> {
    car: Car,
    /// Each passenger whose call has not been seen to end.
    calls: Vec<(usize, Call)>,
    progress: &'a Progress,
}

impl Stage<'_> {
    /// Takes the step, and says what follows in the words of the Ada.
    fn step(&mut self, line: &Line) -> String {
        match line.numbers()[..] {
            [who, from, to] => self.ride(who, Trip { from, to }, line),
            ref floor => self.car.procedure(|state| state.here = floor[0]),
        }
        comes_true(|| self.is_at_rest());
        let mut seen = self.car.function(|state| self.queues(state));
        let ended = self.calls.extract_if(.., |(_, call)| call.is_finished());
        for (who, call) in ended {
            seen += &match call.join().expect("a call does not panic") {
                Ok(Timed::Served(())) => format!(", {who} arrives"),
                Ok(Timed::Withdrawn(_)) => format!(", {who} gives up"),
                Err(error) => format!(", {who} gets the error \"{error}\""),
            };
        }
        seen
    }

    fn ride(&mut self, who: usize, trip: Trip, line: &Line) {
        let (car, timed) = (self.car.clone(), line.step.ends_with("timed"));
        let limit = if timed { LIMIT } else { Duration::MAX };
        let call = thread::spawn(move || car.ride.call_timeout(trip, limit));
        if line.ada.ends_with("gives up") {
            comes_true(|| self.look(|| call.is_finished()));
        }
        self.calls.push((who, call));
        if timed {
            comes_true(|| self.is_at_rest());
            thread::sleep(4 * LIMIT);
        }
    }

    /// Has every call either ended or joined a queue?
    fn is_at_rest(&self) -> bool {
        let CarEntries { ride, waiting, riding } = &*self.car;
        let entries = || waiting.iter().chain(riding).chain([ride]);
        let queued = self.look(|| entries().map(Entry::count).sum::<usize>());
        let open = self.calls.iter().filter(|(_, call)| !call.is_finished());
        open.count() == queued
    }

    /// Reads between two protected actions.
    fn look<T>(&self, read: impl FnOnce() -> T) -> T {
        self.progress.looks.fetch_add(1, Relaxed);
        self.car.function(|_| read())
    }

    fn queues(&self, state: &State) -> String {
        let counts = |family: &[Entry<Trip>; FLOORS]| {
            family.each_ref().map(|entry| entry.count().to_string()).join(" ")
        };
        let CarEntries { ride, waiting, riding } = &*self.car;
        let stuck =
            if ride.count() > 0 { ", a call queued on ride" } else { "" };
        format!(
            "waiting {}, riding {}, aboard {}{stuck}",
            counts(waiting),
            counts(riding),
            state.aboard
        )
    }
}
