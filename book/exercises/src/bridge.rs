//! Runs a whole port, and moves its cars one step at a time.

use std::sync::Arc;
use std::thread;

use parking_lot::{Condvar, Mutex};

use crate::Rejection::Wrong;
use crate::scene::{self, Line, story};
use crate::waiting::{LATE, side_by_side};
use crate::watchdog::{Running, TICK, holds_within};
use crate::{Rejection, Verdict};

pub type Bridge = fn(&Road);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    East,
    West,
}

/// Ada's package `Road`. Cars are numbered from 1.
#[derive(Default)]
pub struct Road {
    scene: Vec<Line>,
    seen: Mutex<Seen>,
    moved: Condvar,
}

#[derive(Default)]
struct Seen {
    steps: usize,
    waved: Vec<usize>,
    crossing: Vec<usize>,
    /// A car that did not wait for its signal.
    early: Option<usize>,
}

impl Road {
    pub fn cars(&self) -> usize {
        self.scene.iter().filter(|line| line.step.contains("comes")).count()
    }

    pub fn heading(&self, car: usize) -> Way {
        let step = &self.scene[self.step(car, "comes")].step;
        if step.contains("east") { Way::East } else { Way::West }
    }

    /// Returns when the car has reached the bridge.
    pub fn approach(&self, car: usize) {
        let step = self.step(car, "comes");
        self.moved.wait_while(&mut self.seen.lock(), |it| it.steps <= step);
    }

    /// The keeper's signal. It takes a moment.
    pub fn wave_on(&self, car: usize) {
        thread::sleep(5 * TICK);
        self.seen.lock().waved.push(car);
    }

    /// Returns when the car is at the other end.
    pub fn cross(&self, car: usize) {
        let (step, mut seen) = (self.step(car, "leaves"), self.seen.lock());
        if !seen.waved.contains(&car) {
            seen.early.get_or_insert(car);
        }
        seen.crossing.push(car);
        self.moved.wait_while(&mut seen, |it| it.steps <= step);
    }

    fn step(&self, car: usize, verb: &str) -> usize {
        let words = format!("{car} {verb}");
        let step = self.scene.iter().position(|it| it.step.starts_with(&words));
        step.unwrap_or_else(|| {
            panic!("car {car} is not in 1..={}", self.cars())
        })
    }

    /// Compares the cars that were waved on after the first `before`.
    fn compare(&self, line: &Line, before: usize) -> Result<(), Rejection> {
        let Seen { waved, crossing, early, .. } = &*self.seen.lock();
        if let Some(car) = early {
            return Err(Wrong(format!(
                "Car {car} crosses before `wave_on({car})` has returned. In \
                 Ada it is held until the accept's body ends."
            )));
        }
        let cars = waved[before..].iter().map(|car| format!(" {car}"));
        let cars = cars.reduce(|all, car| all + &car);
        line.compare(&format!("waves on{}", cars.unwrap_or(" nobody".into())))?;
        match waved.iter().find(|car| !crossing.contains(car)) {
            Some(car) => Err(Wrong(format!("Car {car} does not cross."))),
            None => Ok(()),
        }
    }
}

/// Ticks after each step, for the answer to come to rest. The judge cannot
/// see its queues, so it plays a scene that fails again, more slowly.
const PAUSES: [u32; 3] = [15, 75, 375];

const WAIT: &str = "six seconds pass";

/// Those of the file, and then the same with east and west exchanged.
pub fn scenes() -> Vec<Vec<Line>> {
    let text = include_str!("../../../original/exercises/bridge.txt");
    let parts = text.split("east").map(|part| part.replace("west", "east"));
    let mirror = Vec::from_iter(parts).join("west");
    [scene::parse(text), scene::parse(&mirror)].concat()
}

pub fn judge(bridge: Bridge) -> Verdict {
    let is_slow = |scene: &Vec<Line>| scene.iter().any(|it| it.step == WAIT);
    let (slow, quick): (Vec<_>, Vec<_>) =
        scenes().into_iter().partition(is_slow);
    let [short, medium, long] = PAUSES;
    for scene in &quick {
        let mut verdict = play(bridge, scene, short);
        for pause in [medium, long] {
            if let Err(Wrong(_)) = verdict {
                verdict = play(bridge, scene, pause);
            }
        }
        verdict?;
    }
    side_by_side(&slow, |scene| play(bridge, scene, long))?;
    Ok(format!(
        "In {} scenes your keeper waved on the same cars as Ada's, at the same \
         steps and in the same order. Each car was held until then, and \
         `bridge` returned after the last had left.\nNot judged: two cars that \
         move at the same instant, a time-out of over {LATE:?}, and polling \
         that does not read the guards again.",
        slow.len() + quick.len()
    ))
}

fn play(bridge: Bridge, scene: &[Line], pause: u32) -> Result<(), Rejection> {
    let road = Arc::new(Road { scene: scene.into(), ..Road::default() });
    let theirs = road.clone();
    let running = Running::start("`bridge`", move || bridge(&theirs));
    let has_ended = || running.has_ended();
    holds_within(pause, has_ended);
    for (done, line) in scene.iter().enumerate() {
        let (is_early, before) = (has_ended(), road.seen.lock().waved.len());
        road.seen.lock().steps += 1;
        road.moved.notify_all();
        if line.step == WAIT {
            running.pause(LATE);
        }
        let compare = || road.compare(line, before);
        holds_within(5 * pause, || compare().is_ok() || has_ended());
        holds_within(pause, has_ended);
        let early = "`bridge` has already returned. Ada's waits for every car.";
        let outcome =
            if is_early { Err(Wrong(early.into())) } else { compare() };
        if let Err(why) = outcome {
            let panic = has_ended().then(|| running.result().err());
            return Err(panic
                .flatten()
                .unwrap_or(why)
                .after(&story(scene, done)));
        }
    }
    running.result().map_err(|why| why.after(&story(scene, scene.len())))
}
