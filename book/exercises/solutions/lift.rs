//! A solution of `lift`.

use exercises::lift::{Car, FLOORS, State};

pub fn car() -> Car {
    Car::new("car", State::default(), |state, me| {
        me.ride
            .when(true, |trip| me.waiting[trip.from].requeue_with_abort(trip));
        for floor in 0..FLOORS {
            let here = state.here == floor;
            let room = state.aboard < 2;
            me.waiting[floor].when(here && room, |trip| {
                state.aboard += 1;
                me.riding[trip.to].requeue(trip)
            });
            me.riding[floor].when(here, |_| {
                state.aboard -= 1;
                Ok(())
            });
        }
    })
}
