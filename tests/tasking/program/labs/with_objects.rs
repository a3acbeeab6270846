//! Labs that are built on protected objects.

use lamport_rendezvous::rendezvous::*;

use super::repeat;
use crate::known::{Outcome, ms, variable};

entries! {
    struct Library { read: Entry, write: Entry }
    struct Barrier { arrive: Entry, leave: Entry }
}

type Semaphore = Protected<Entry, u32>;

fn semaphore(name: &str, units: u32) -> Semaphore {
    Semaphore::new(name, units, |units, wait| {
        wait.when(*units > 0, |()| {
            *units -= 1;
            Ok(())
        });
    })
}

fn signal(semaphore: &Semaphore) {
    semaphore.procedure(|units| *units += 1);
}

/// The bug: readers do not give way to a writer who waits.
pub fn library(has_bug: bool) -> Outcome {
    let library = &Protected::<Library, (u32, bool)>::new(
        "library",
        (0, false),
        move |(readers, is_written), me| {
            me.read.when(
                !*is_written && (has_bug || me.write.count() == 0),
                |()| {
                    *readers += 1;
                    Ok(())
                },
            );
            me.write.when(!*is_written && *readers == 0, |()| {
                *is_written = true;
                Ok(())
            });
        },
    );
    master(|m| {
        for time in [70, 90, 110] {
            repeat(m, "reader", 1, move || {
                library.read.call(())?;
                delay(ms(time))?;
                library.procedure(|(readers, _)| *readers -= 1);
                Ok(())
            });
        }
        repeat(m, "writer", 200, || {
            library.write.call(())?;
            library.procedure(|(_, is_written)| *is_written = false);
            Ok(())
        });
        Ok(())
    })
}

#[derive(Default)]
struct Bridge {
    cars: [u32; 2],
    turn: usize,
}

/// The bug: the last car off the bridge hands the turn to its own side.
pub fn bridge(has_bug: bool) -> Outcome {
    let bridge = &Protected::<[Entry; 2], _>::new(
        "bridge",
        Bridge::default(),
        |bridge, from| {
            for side in 0..2 {
                let has_turn = bridge.turn == side;
                let is_wanted = from[1 - side].count() > 0;
                let is_open = bridge.cars[1 - side] == 0
                    && if bridge.cars[side] == 0 {
                        has_turn
                    } else {
                        !is_wanted
                    };
                from[side].when(is_open, |()| {
                    bridge.cars[side] += 1;
                    Ok(())
                });
            }
        },
    );
    master(|m| {
        for (name, side, pause) in
            [("north", 0, 30), ("north", 0, 45), ("south", 1, 40)]
        {
            repeat(m, name, pause, move || {
                bridge[side].call(())?;
                delay(ms(20))?;
                bridge.procedure(|bridge| {
                    bridge.cars[side] -= 1;
                    bridge.turn = if has_bug { side } else { 1 - side };
                });
                Ok(())
            });
        }
        Ok(())
    })
}

/// The bug: a gate looks for a free place, and takes it in a second action.
pub fn car_park(has_bug: bool) -> Outcome {
    let free = &variable("free places", 1);
    let take = |free: &mut i32| {
        let is_taken = *free > 0 || has_bug;
        *free -= i32::from(is_taken);
        assert!(*free >= 0, "the car park is overfull");
        is_taken
    };
    master(|m| {
        for (name, pause) in [("east gate", 30), ("west gate", 47)] {
            repeat(m, name, pause, move || {
                if free.function(|free| *free > 0) && free.procedure(take) {
                    delay(ms(20))?;
                    free.procedure(|free| *free += 1);
                }
                Ok(())
            });
        }
        Ok(())
    })
}

/// The bug: the producer takes the lock before it has a free slot.
pub fn semaphores(has_bug: bool) -> Outcome {
    let (slots, items, lock) =
        &(semaphore("slots", 2), semaphore("items", 0), semaphore("lock", 1));
    master(|m| {
        repeat(m, "producer", 30, move || {
            let order = if has_bug { [lock, slots] } else { [slots, lock] };
            order.iter().try_for_each(|it| it.call(()))?;
            signal(lock);
            signal(items);
            Ok(())
        });
        repeat(m, "consumer", 20, || {
            items.call(())?;
            lock.call(())?;
            signal(lock);
            signal(slots);
            Ok(())
        });
        repeat(m, "display", 100, || Ok(()));
        Ok(())
    })
}

/// The bug: the lights clear the button after the green, and so lose a press
/// that has come meanwhile.
pub fn crossing(has_bug: bool) -> Outcome {
    let (button, greens) = (&variable("button", false), &variable("greens", 0));
    master(|m| {
        repeat(m, "lights", 50, move || {
            if button.function(|is_pressed| *is_pressed) {
                if !has_bug {
                    button.procedure(|is_pressed| *is_pressed = false);
                }
                greens.procedure(|greens| *greens += 1);
                delay(ms(20))?;
                if has_bug {
                    button.procedure(|is_pressed| *is_pressed = false);
                }
            }
            Ok(())
        });
        repeat(m, "walker", 200, || {
            let before = greens.function(|greens| *greens);
            button.procedure(|is_pressed| *is_pressed = true);
            while greens.function(|greens| *greens) == before {
                delay(ms(10))?;
            }
            Ok(())
        });
        Ok(())
    })
}

/// The bug: the barrier stays open after the last has passed.
pub fn barrier(has_bug: bool) -> Outcome {
    let barrier = &Protected::<Barrier, bool>::new(
        "barrier",
        false,
        move |is_open, me| {
            me.leave.when(*is_open || me.leave.count() == 2, |()| {
                *is_open = me.leave.count() > 0 || has_bug;
                Ok(())
            });
            me.arrive.when(true, |()| me.leave.requeue(()));
        },
    );
    let rounds = &variable("rounds", [0_u32; 2]);
    master(|m| {
        for (me, pause) in [(0, 10), (1, 10)] {
            repeat(m, "worker", pause, move || {
                rounds.procedure(|rounds| {
                    rounds[me] += 1;
                    assert!(
                        rounds[0].abs_diff(rounds[1]) <= 1,
                        "a round ahead"
                    );
                });
                barrier.arrive.call(())
            });
        }
        Ok(())
    })
}
