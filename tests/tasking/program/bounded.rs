//! Programs that run into a bound of the search, with something behind it.

use std::thread;

use lamport_rendezvous::rendezvous::*;

use crate::known::{Outcome, ms, serve, tick, variable, with_server};

pub fn play(name: &str) -> Outcome {
    match name {
        "tires-beside-a-ticker" => tires_beside_a_ticker(),
        "polls-alone-then-races" => polls_alone_then_races(),
        "tires-after-a-mark" => tires_after_a_mark(),
        "fails-or-strays" => fails_or_strays(),
        _ => panic!("no program {name}"),
    }
}

/// No run ends, and only a probe has the patience for the failure.
fn tires_beside_a_ticker() -> Outcome {
    let flag = &variable("flag", false);
    master(|m| {
        m.spawn("ticker", tick);
        m.spawn("setter", || {
            flag.procedure(|flag| *flag = true);
            Ok(())
        });
        m.spawn("poller", || match (0..40).any(|_| flag.function(|it| *it)) {
            true => Ok(()),
            false => raise("tired"),
        });
        Ok(())
    })
}

/// Nobody else can move during the loop, and the race comes after it.
fn polls_alone_then_races() -> Outcome {
    let last = &variable("last", "");
    master(|m| {
        (0..5).for_each(|_| last.function(|_| ()));
        for name in ["a", "b"] {
            m.spawn(name, move || {
                last.procedure(|last| *last = name);
                Ok(())
            });
        }
        Ok(())
    })?;
    println!("{}", last.function(|last| *last));
    Ok(())
}

/// The loop counts its tries only if it has seen the other task's mark, so a probe
/// from the other past finds nothing.
fn tires_after_a_mark() -> Outcome {
    let (mark, server) =
        (&variable("mark", false), &Task::<Entry>::new("server"));
    master(|m| {
        m.start(server, serve);
        m.spawn("marker", || {
            delay(ms(1))?;
            mark.procedure(|mark| *mark = true);
            Ok(())
        });
        let counts = mark.function(|mark| *mark);
        let mut tries = 0;
        while server.call_timeout((), ms(10))? != Timed::Served(()) {
            tries += 1;
            if counts && tries == 20 {
                return raise("tired");
            }
        }
        Ok(())
    })
}

/// Of two runs that the search plays together, one fails and one cannot be played.
fn fails_or_strays() -> Outcome {
    with_server(serve, |_, it| {
        if it.try_call(())? != Timed::Served(()) {
            thread::scope(|scope| scope.spawn(|| it.call(())).join().unwrap())?;
        }
        match it.try_call(())? {
            Timed::Served(()) => Ok(()),
            Timed::Withdrawn(()) => raise("withdrawn"),
        }
    })
}
