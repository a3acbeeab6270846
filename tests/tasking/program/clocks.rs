//! Programs whose outcomes rest on `clock()`, or on when a trigger comes.

use std::time::Instant;

use lamport_rendezvous::rendezvous::*;

use crate::known::{Outcome, ms, serve, variable, with_server};

pub fn play(name: &str) -> Outcome {
    match name {
        "late-reading" => late_reading(false),
        "late-reading-and-another" => late_reading(true),
        "handed-deadline" => handed_deadline(),
        _ => after_a_reading(name),
    }
}

fn after_a_reading(name: &str) -> Outcome {
    let (start, flag) = (clock(), &variable("flag", false));
    match name {
        // The deadline comes from the first reading, and not from the last.
        "shared-start" => with_server(
            |me| delay_until(start + ms(20)).and_then(|()| serve(me)),
            |_, it| {
                let _logged = clock();
                select! { delay_until(start + ms(10)) then { "late" } then abort { it.call(()).map(|()| "served") } }
            },
        ),
        "measures-a-call" => with_server(
            |me| delay(ms(20)).and_then(|()| serve(me)),
            |_, it| {
                select! { delay(ms(10)) then { 0 } then abort {
                    let asked = clock();
                    it.call(()).map(|()| (clock() - asked).as_millis())
                } }
            },
        ),
        "two-past-deadlines" => with_server(
            |me| {
                delay(ms(30))?;
                let _logged = clock();
                select! {
                    accept(me)
                    or delay_until(start + ms(20)) then { print!("later ") }
                    or delay_until(start + ms(10)) then { print!("earlier ") }
                }
            },
            |_, _| Ok(()),
        ),
        "spins-in-a-part" => {
            show(select! { delay(ms(1000)) then { "late" } then abort {
                while !flag.function(|it| *it) {
                    delay(ms(5))?;
                }
                Ok("done")
            } })
        }
        "works-in-a-part" => {
            show(select! { delay(ms(10)) then { "late" } then abort {
                while !flag.clone().procedure(|it| *it) {}
                Ok("done")
            } })
        }
        "stamps-in-a-part" => {
            show(select! { delay(ms(10_000)) then { 0 } then abort {
                Ok(Vec::from_iter((0..300).map(|_| clock())).len())
            } })
        }
        "spins-with-steps" => {
            while clock() < start + ms(50) {
                flag.procedure(|_| ());
            }
            show(Ok(()))
        }
        _ => panic!("no program {name}"),
    }
}

/// The deadline comes from a reading that may be late. So the call may be served,
/// but not once `clock()` has shown that the deadline has passed.
fn late_reading(looks_again: bool) -> Outcome {
    let slow = |me| delay(ms(20)).and_then(|()| serve(me));
    with_server(slow, |_, it| {
        let end = clock() + ms(10);
        select! { delay_until(end) then { "late" } then abort {
            it.call(())?;
            Ok(if looks_again && clock() > end { "overran" } else { "served" })
        } }
    })
}

/// The server sleeps until an instant that its caller has worked out.
fn handed_deadline() -> Outcome {
    let server = &Task::<Entry<Instant>>::new("server");
    master(|m| {
        m.start(server, |me| {
            let mut time = None;
            me.accept_do(|given| {
                time = Some(given);
                Ok(())
            })?;
            delay_until(time.unwrap())?;
            select! { accept(me) or terminate }
        });
        let start = clock();
        server.call(start + ms(20))?;
        show(select! { delay_until(start + ms(10)) then { "late" } then abort {
            server.call(start).map(|()| "served")
        } })
    })
}

fn show(result: Result<impl std::fmt::Debug, Error>) -> Outcome {
    println!("{:?}", result?);
    Ok(())
}
