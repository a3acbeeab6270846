use exercises::lift::{Car, FLOORS, State, judge};

use crate::{at_once, hang, no_answer, right, wrong};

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
    at_once(&[
        || right(judge(solution::car)),
        || right(judge(|| car(Rewritten))),
        || {
            wrong(
                judge(|| car(NeverWithdrawn)),
                &["timed", "1 gives up\nYours"],
            )
        },
        || wrong(judge(|| car(JumpsOut)), &["timed", "aboard 1, 1 gives up"]),
        || wrong(judge(|| car(Seats(1))), &["aboard 2\nYours"]),
        || wrong(judge(|| car(Seats(3))), &["aboard 3"]),
        || wrong(judge(|| car(BoardsAnywhere)), &["1 rides 2 to 1\nAda"]),
        || wrong(judge(|| car(OutAtOnce)), &["aboard 1, 1 arrives"]),
        || wrong(judge(|| car(StaysAboard)), &["stop at 2\nAda"]),
        || wrong(judge(|| car(ForgetsTheTop)), &["stop at 2\nAda"]),
        || wrong(judge(|| car(OffByOne)), &["error", "out of bounds"]),
        || no_answer(judge(|| car(WaitsInside)), &["3 rides 0 to 1"]),
        || {
            let deaf = || Car::new("car", State::default(), |_, _| ());
            wrong(judge(deaf), &["a call queued on ride"]);
        },
    ]);
}
