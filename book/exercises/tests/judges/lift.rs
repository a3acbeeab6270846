use exercises::lift::{Car, FLOORS, State, judge};

use crate::hang;

#[path = "../../solutions/lift.rs"]
mod solution;

#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// Right: the other order, and no loop over the floors.
    Rewritten,
    NeverWithdrawn,
    JumpsOut,
    Seats(u32),
    BoardsAnywhere,
    OutAtOnce,
    StaysAboard,
    /// Waits in the body when the lift is full.
    WaitsInside,
    ForgetsTheTop,
    OffByOne,
}
use Change::*;

fn car(change: Change) -> Car {
    Car::new("car", State::default(), move |state, me| {
        let here = state.here;
        if change == ForgetsTheTop && here == FLOORS - 1 {
            return;
        }
        me.riding[here].when(true, |_| {
            state.aboard -= u32::from(change != StaysAboard);
            Ok(())
        });
        let seats = if let Seats(seats) = change { seats } else { 2 };
        let room = state.aboard < seats;
        me.waiting[here].when(room || change == WaitsInside, |trip| {
            if !room {
                hang();
            }
            state.aboard += 1;
            match change {
                JumpsOut => me.riding[trip.to].requeue_with_abort(trip),
                OutAtOnce => Ok(()),
                OffByOne => me.riding[trip.to + 1].requeue(trip),
                _ => me.riding[trip.to].requeue(trip),
            }
        });
        me.ride.when(true, |trip| match change {
            NeverWithdrawn => me.waiting[trip.from].requeue(trip),
            BoardsAnywhere => me.waiting[here].requeue_with_abort(trip),
            _ => me.waiting[trip.from].requeue_with_abort(trip),
        });
    })
}

#[test]
fn right_answers_pass_and_near_misses_fail() {
    let deaf = || Car::new("car", State::default(), |_, _| ());
    verdicts! {
        judge(solution::car) => RIGHT;
        judge(|| car(Rewritten)) => RIGHT;
        judge(|| car(NeverWithdrawn)) => WRONG "timed", "1 gives up\nYours";
        judge(|| car(JumpsOut)) => WRONG "timed", "aboard 1, 1 gives up";
        judge(|| car(Seats(1))) => WRONG "aboard 2\nYours";
        judge(|| car(Seats(3))) => WRONG "aboard 3";
        judge(|| car(BoardsAnywhere)) => WRONG "1 rides 2 to 1\nAda";
        judge(|| car(OutAtOnce)) => WRONG "aboard 1, 1 arrives";
        judge(|| car(StaysAboard)) => WRONG "stop at 2\nAda";
        judge(|| car(ForgetsTheTop)) => WRONG "stop at 2\nAda";
        judge(|| car(OffByOne)) => WRONG "error", "out of bounds";
        judge(|| car(WaitsInside)) => NO_ANSWER "3 rides 0 to 1";
        judge(deaf) => WRONG "a call queued on ride";
    }
}
