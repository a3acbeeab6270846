//! The world outside the bridge, through which the judge moves the cars.

use std::thread;

use parking_lot::{Condvar, Mutex};

use crate::scene::Line;
use crate::watchdog::TICK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    East,
    West,
}

/// Ada's package `Road`. Cars are numbered from 1.
pub struct Road {
    headings: Vec<Way>,
    pub(super) seen: Mutex<Seen>,
    moved: Condvar,
}

#[derive(Default)]
pub(super) struct Seen {
    /// A car's first step brings it, and its second takes it off.
    moves: Vec<usize>,
    pub waved: Vec<usize>,
    pub crossing: Vec<usize>,
    pub fault: Option<String>,
}

impl Road {
    pub fn cars(&self) -> usize {
        self.headings.len()
    }

    pub fn heading(&self, car: usize) -> Way {
        self.headings[self.index(car)]
    }

    /// Returns when the car has reached the bridge.
    pub fn approach(&self, car: usize) {
        self.await_move(car, 1);
    }

    /// The keeper's signal. It takes a moment.
    pub fn wave_on(&self, car: usize) {
        thread::sleep(5 * TICK);
        self.seen.lock().waved.push(car);
    }

    /// Returns when the car is at the other end.
    pub fn cross(&self, car: usize) {
        let mut seen = self.seen.lock();
        if !seen.waved.contains(&car) {
            seen.fault.get_or_insert(format!(
                "Car {car} crosses before `wave_on({car})` has returned. In \
                 Ada it is held until the accept's body ends."
            ));
        }
        seen.crossing.push(car);
        drop(seen);
        self.await_move(car, 2);
    }

    pub(super) fn new(scene: &[Line]) -> Self {
        let mut comings: Vec<_> =
            scene.iter().filter(|line| line.step.contains("comes")).collect();
        comings.sort_by_key(|line| line.numbers());
        let heading = |line: &Line| {
            if line.step.contains("east") { Way::East } else { Way::West }
        };
        let headings = comings.into_iter().map(heading).collect();
        Self { headings, seen: Mutex::default(), moved: Condvar::new() }
    }

    pub(super) fn move_car(&self, car: usize) {
        self.seen.lock().moves.push(car);
        self.moved.notify_all();
    }

    fn await_move(&self, car: usize, nth: usize) {
        self.index(car);
        self.moved.wait_while(&mut self.seen.lock(), |seen| {
            seen.moves.iter().filter(|&&moved| moved == car).count() < nth
        });
    }

    fn index(&self, car: usize) -> usize {
        let cars = 1..=self.cars();
        assert!(cars.contains(&car), "car {car} is not in {cars:?}");
        car - 1
    }
}
