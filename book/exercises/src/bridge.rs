//! Runs a whole port, and moves its cars one step at a time.

mod road;

use std::sync::Arc;
use std::thread;

pub use road::{Road, Way};

use crate::Rejection::Wrong;
use crate::scene::{self, Line, story};
use crate::waiting::{LATE, ends_within, side_by_side};
use crate::watchdog::{Running, TICK};
use crate::{Rejection, Verdict};

pub type Bridge = fn(&Road);

/// Ticks after each step, for the answer to come to rest. The judge cannot
/// see its queues, so it plays a scene that fails again, more slowly.
const PAUSES: [u32; 3] = [15, 75, 375];

pub fn scenes() -> Vec<Vec<Line>> {
    scene::parse(include_str!("../../../original/exercises/bridge.txt"))
}

pub fn judge(bridge: Bridge) -> Verdict {
    let is_slow = |scene: &Vec<Line>| scene.iter().any(is_wait);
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

fn is_wait(line: &Line) -> bool {
    line.step == "six seconds pass"
}

fn play(bridge: Bridge, scene: &[Line], pause: u32) -> Result<(), Rejection> {
    let road = Arc::new(Road::new(scene));
    let theirs = road.clone();
    let running = Running::start("`bridge`", move || bridge(&theirs));
    sleep_until(pause, || false);
    for (done, line) in scene.iter().enumerate() {
        let outcome = if running.has_ended() {
            let early = "`bridge` has already returned. Ada's waits for every \
                         car to leave.";
            Err(Wrong(early.into()))
        } else {
            step(&road, line, pause, || running.has_ended())
        };
        if let Err(why) = outcome {
            let panic = running.has_ended().then(|| running.result().err());
            let why = panic.flatten().unwrap_or(why);
            return Err(why.after(&story(scene, done)));
        }
    }
    running.result().map_err(|why| why.after(&story(scene, scene.len())))
}

fn step(
    road: &Road,
    line: &Line,
    pause: u32,
    has_ended: impl Fn() -> bool,
) -> Result<(), Rejection> {
    let before = road.seen.lock().waved.len();
    let yours = || match &road.seen.lock().waved[before..] {
        [] => "waves on nobody".to_owned(),
        cars => {
            let cars: Vec<_> = cars.iter().map(usize::to_string).collect();
            format!("waves on {}", cars.join(" "))
        }
    };
    let held = || {
        let seen = road.seen.lock();
        seen.waved.iter().copied().find(|car| !seen.crossing.contains(car))
    };
    if is_wait(line) {
        ends_within(LATE, &has_ended);
    } else {
        road.move_car(line.numbers()[0]);
        let as_in_ada = || yours() == line.ada && held().is_none();
        sleep_until(5 * pause, || as_in_ada() || has_ended());
        sleep_until(pause, &has_ended);
    }
    if let Some(fault) = road.seen.lock().fault.take() {
        return Err(Wrong(fault));
    }
    line.compare(&yours())?;
    match held() {
        Some(car) => {
            Err(Wrong(format!("Car {car} is waved on, but does not cross.")))
        }
        None => Ok(()),
    }
}

fn sleep_until(ticks: u32, condition: impl Fn() -> bool) {
    (0..ticks).take_while(|_| !condition()).for_each(|_| thread::sleep(TICK));
}
