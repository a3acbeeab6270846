//! A periodic sensor jams, and a watchdog resets it, on the `rendezvous`
//! module. As in Ada, `delay` and `terminate` need a select each.

// ANCHOR: declarations
use lamport_rendezvous::rendezvous::*;
use std::time::Duration;

const PERIOD: Duration = Duration::from_millis(20);
const SILENCE: Duration = Duration::from_millis(50);

entries! {
    struct Sensor { reset: Entry }

    struct Watchdog {
        arm: Entry,
        kick: Entry,
        disarm: Entry,
    }
}

type Outcome = Result<(), Error>;
// ANCHOR_END: declarations

// ANCHOR: sensor
fn sensor(me: Me<Sensor>, dog: &Watchdog) -> Outcome {
    let start = clock();
    let mut next = start;
    dog.arm.call(())?;
    for cycle in 1..=5 {
        next += PERIOD;
        delay_until(next)?;
        if cycle == 3 {
            me.reset.accept()?; // Jammed.
        }
        dog.kick.call(())?;
        let due = (next - start).as_millis();
        println!("sensor: due at {due} ms");
    }
    dog.disarm.call(())?;
    if clock() >= next {
        println!("sensor: done, and not early");
    }
    Ok(())
}
// ANCHOR_END: sensor

// ANCHOR: alarm
fn alarm(sensor: &Sensor) -> Outcome {
    match sensor.reset.try_call(())? {
        Timed::Served(()) => {
            println!("watchdog: reset the sensor");
        }
        Timed::Withdrawn(()) => {} // It is only late.
    }
    Ok(())
}
// ANCHOR_END: alarm

// ANCHOR: watchdog
fn watchdog(me: Me<Watchdog>, sensor: &Sensor) -> Outcome {
    loop {
        select! {
            accept(me.arm)
            or terminate
        }?;

        loop {
            select! {
                accept(me.kick)
                or accept(me.disarm) then { break }
                or delay(SILENCE) then { alarm(sensor)? }
            }?;
        }
    }
}
// ANCHOR_END: watchdog

// ANCHOR: master
fn main() -> Outcome {
    let probe = Task::<Sensor>::new("sensor");
    let dog = Task::<Watchdog>::new("watchdog");
    master(|m| {
        m.start(&probe, |me| sensor(me, &dog));
        m.start(&dog, |me| watchdog(me, &probe));
        Ok(())
    }) // Waits here for both tasks.
}
// ANCHOR_END: master
