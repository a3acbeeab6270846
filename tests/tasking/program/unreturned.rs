//! Programs in which a master's body fails while its tasks still run.

use lamport_rendezvous::rendezvous::*;

use crate::known::{Outcome, gate, ms, set_soon, tick, variable};

pub fn play(name: &str) -> Outcome {
    match name {
        "handles-slowly" => handles_slowly(),
        "handles-at-once" => master(|_| raise("on purpose")).or(Ok(())),
        "handles-after-work" => handles_after_work(),
        "handles-after-long-work" => fails_beside_delays(60).or(Ok(())),
        "handles-beside-a-ticker" => handles_beside_a_ticker(),
        "fails-beside-a-sleeper" => master(|m| {
            m.spawn("ticker", || {
                loop {
                    delay(ms(1))?;
                }
            });
            m.spawn("sleeper", tick);
            raise("on purpose")
        }),
        "fails-twice" => fails_twice(),
        "handles-or-ticks" => handles_or_ticks(),
        "fails-in-rare-order" => fails_in_rare_order(),
        _ => panic!("no program {name}"),
    }
}

/// The master returns the failure only after so many steps.
fn fails_beside_delays(count: usize) -> Outcome {
    master(|m| {
        m.spawn("slow", || (0..count).try_for_each(|_| delay(ms(1))));
        raise("on purpose")
    })
}

/// It handles the failure, and then never ends.
fn handles_slowly() -> Outcome {
    assert!(fails_beside_delays(300).is_err());
    tick()
}

/// The search keeps the setter back until the run is cut.
fn handles_after_work() -> Outcome {
    let flag = &variable("flag", false);
    let failure = master(|m| {
        m.spawn("setter", || set_soon(flag));
        m.spawn("worker", || {
            while !flag.procedure(|it| *it) {}
            Ok(())
        });
        raise("on purpose")
    });
    failure.or(Ok(()))
}

/// The ticker uses up the steps of a run while the master's task sleeps.
fn handles_beside_a_ticker() -> Outcome {
    let flag = &variable("flag", false);
    master(|m| {
        m.spawn("ticker", || {
            while !flag.function(|it| *it) {
                delay(ms(1))?;
            }
            Ok(())
        });
        let _: Outcome = master(|m| {
            m.spawn("sleeper", || delay(ms(60_000)));
            raise("on purpose")
        });
        set_soon(flag)
    })
}

/// The outer master never returns its failure, which comes while the inner one has
/// yet to return another.
fn fails_twice() -> Outcome {
    let door = &gate("door");
    master(|m| {
        m.spawn("worker", || {
            let _: Outcome = master(|m| {
                m.spawn("helper", || delay(ms(2)));
                raise("handled")
            });
            door.call(())
        });
        delay(ms(1))?;
        raise("the cause")
    })
}

/// In one order it never ends. In the other, a search to depth 1 has to go past
/// that depth, and on to the end, to see that the failure is handled.
fn handles_or_ticks() -> Outcome {
    let flag = &variable("flag", false);
    let failure = master(|m| {
        m.spawn("setter", || set_soon(flag));
        if flag.function(|flag| *flag) { tick() } else { raise("on purpose") }
    });
    failure.or(Ok(()))
}

/// The master never returns this failure, since its ticker never ends.
fn fails_in_rare_order() -> Outcome {
    let flag = &variable("flag", false);
    master(|m| {
        m.spawn("ticker", tick);
        m.spawn("setter", || set_soon(flag));
        if flag.function(|flag| *flag) { raise("too soon") } else { Ok(()) }
    })
}
