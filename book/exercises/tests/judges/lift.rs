use exercises::lift::{Car, FLOORS, State, judge, play};

use crate::{again, hang, hasty};

#[path = "../../solutions/lift.rs"]
mod solution;

/// With no change it is right: the other order, and no loop over the floors.
fn car(change: &'static str) -> Car {
    Car::new("car", State::default(), move |state, me| {
        let here = state.here;
        if change == "deaf" || change == "no top" && here == FLOORS - 1 {
            return;
        }
        me.riding[here].when(true, |_| {
            state.aboard -= u32::from(change != "stays aboard");
            Ok(())
        });
        let room = state.aboard < change.parse().unwrap_or(2);
        me.waiting[here].when(room || change == "waits inside", |trip| {
            state.aboard += 1;
            match change {
                _ if !room => hang(),
                "jumps out" => me.riding[trip.to].requeue_with_abort(trip),
                "off by one" => me.riding[trip.to + 1].requeue(trip),
                _ => me.riding[trip.to].requeue(trip),
            }
        });
        me.ride.when(true, |trip| match change {
            "no abort" => me.waiting[trip.from].requeue(trip),
            "boards anywhere" => me.waiting[here].requeue_with_abort(trip),
            _ => me.waiting[trip.from].requeue_with_abort(trip),
        });
    })
}

#[test]
fn right_answers_pass_and_near_misses_fail() {
    let program = again(|change| match change {
        "solution" => play(solution::car),
        _ => play(|| car(change)),
    });
    let of = |change| judge(&program(change));
    verdicts! {
        of("solution") => RIGHT;
        of("none") => RIGHT;
        of("no abort") => WRONG "timed", "1 gives up\nYours";
        of("jumps out") => WRONG "timed", "aboard 1, 1 gives up";
        of("1") => WRONG "aboard 2\nYours";
        of("3") => WRONG "aboard 3";
        of("boards anywhere") => WRONG "1 rides 2 to 1\nAda";
        of("stays aboard") => WRONG "stop at 2\nAda";
        of("no top") => WRONG "stop at 2\nAda";
        of("off by one") => WRONG "error", "out of bounds";
        judge(&hasty(program("waits inside"))) => NO_ANSWER "3 rides 0 to 1";
        of("deaf") => WRONG "a call on ride";
    }
}
