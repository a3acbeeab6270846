//! Judge it with `cargo exercise lift`.

use exercises::lift::{Car, FLOORS, State};

pub fn car() -> Car {
    Car::new("car", State::default(), |state, me| {
        me.ride.when(true, |trip| Ok(()));
    })
}
