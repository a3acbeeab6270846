//! Judge it with `cargo exercise bridge`.

use std::thread;

use exercises::bridge::{Road, Way};

pub fn bridge(road: &Road) {
    thread::scope(|scope| {
        for car in 1..=road.cars() {
            scope.spawn(move || {
                road.approach(car);
                road.wave_on(car);
                road.cross(car);
            });
        }
    });
}
