//! Calls a protected object step by step, and prints its queues after each, as
//! the Ada does. In virtual time a pause lasts until everybody is at rest.

use std::sync::mpsc;
use std::time::Duration;

use lamport_rendezvous::explorer::Program;
use lamport_rendezvous::rendezvous::*;

use crate::Rejection::Wrong;
use crate::scene::{self, Line, story};
use crate::{Verdict, scheduled};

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

const PAUSE: Duration = Duration::from_secs(1);

pub fn scenes() -> Vec<Vec<Line>> {
    scene::parse(include_str!("../../../original/exercises/lift.txt"))
}

/// `program` calls [`play`].
pub fn judge(program: &Program) -> Verdict {
    let (printed, trouble) = scheduled::run_once(program);
    let mut printed = printed.lines().filter_map(|it| it.split_once(" | "));
    for scene in scenes() {
        for (done, line) in scene.iter().enumerate() {
            let outcome = match (printed.next(), &trouble) {
                (Some((_, yours)), _) => line.compare(yours),
                (None, Some(trouble)) => Err(trouble.clone()),
                (None, None) => Err(Wrong("The program has ended.".into())),
            };
            outcome.map_err(|why| why.after(&story(&scene, done)))?;
        }
    }
    Ok(format!(
        "After every step of {} scenes, your queues had the lengths of Ada's, \
         and the same passengers had arrived or given up.\nNot judged: two \
         calls at the same instant, and conditional calls.",
        scenes().len()
    ))
}

pub fn play(new: impl Fn() -> Car) -> Result<(), Error> {
    for scene in scenes() {
        let (car, (tell, news)) = (&new(), mpsc::channel());
        let ride = &|who: usize, trip, limit| {
            let fate = match car.ride.call_timeout(trip, limit) {
                Ok(Timed::Served(())) => "arrives".into(),
                Ok(Timed::Withdrawn(_)) => "gives up".into(),
                Err(error) => format!("gets the error \"{error}\""),
            };
            tell.send(format!(", {who} {fate}")).or_else(raise)
        };
        master(|m| {
            for line in &scene {
                let is_timed = line.step.ends_with("timed");
                let limit = if is_timed { PAUSE / 2 } else { 600 * PAUSE };
                match line.numbers()[..] {
                    [who, from, to] => m.spawn(who, move || {
                        ride(who, Trip { from, to }, limit)
                    }),
                    ref floor => car.procedure(|state| state.here = floor[0]),
                }
                delay(PAUSE)?;
                let mut news = Vec::from_iter(news.try_iter());
                news.sort();
                println!("{} | {}{}", line.step, queues(car), news.concat());
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn queues(car: &Car) -> String {
    let counts = |family: &[Entry<Trip>; FLOORS]| {
        family.each_ref().map(|entry| entry.count().to_string()).join(" ")
    };
    car.function(|State { aboard, .. }| {
        let (waiting, riding) = (counts(&car.waiting), counts(&car.riding));
        let stuck = if car.ride.count() > 0 { ", a call on ride" } else { "" };
        format!("waiting {waiting}, riding {riding}, aboard {aboard}{stuck}")
    })
}
