//! Programs that run into a bound of the search, with something behind it.

use std::thread;

use lamport_rendezvous::rendezvous::*;

use crate::known::{
    Outcome, gate, ms, serve, set_soon, tick, variable, with_server,
};

pub fn play(name: &str) -> Outcome {
    match name {
        "tires-beside-a-ticker" => tires_beside_a_ticker(),
        "polls-alone-then-races" => polls_alone_then_races(),
        "tires-after-a-mark" => tires_after_a_mark(),
        "tires-late" => tires_late(),
        "tires-in-first-loop" => tires_in_one_loop([140, usize::MAX]),
        "tires-in-second-loop" => tires_in_one_loop([usize::MAX, 140]),
        "aborts-a-poller" => aborts_a_poller(),
        "polls-two-counts" => polls_two_counts(),
        "reads-twice-then-waits" => reads_twice_then_waits(),
        "retries-beside-a-ticker" => with_server(serve, |m, it| {
            m.spawn("ticker", tick);
            while it.try_call(())? != Timed::Served(()) {}
            Ok(())
        }),
        "spins-on-half-a-line" => spins_on_half_a_line(),
        "spins-in-one-order" => spins_in_one_order(),
        "looks-then-exits" => {
            let flag = variable("flag", false);
            (0..5).for_each(|_| flag.function(|_| ()));
            Ok(())
        }
        "waits-for-a-busy-server" => waits_for_a_busy_server(),
        "calls-before-a-time-out" => calls_before_a_time_out(),
        "counts-then-calls" => counts_then_calls(),
        "scans-a-table" => scans_a_table(),
        "minds-five-time-outs" => with_server(serve, |_, it| {
            let mut time_outs = 0;
            while it.call_timeout((), ms(10))? != Timed::Served(()) {
                time_outs += 1;
            }
            if time_outs == 5 { raise("five") } else { Ok(()) }
        }),
        "spins-until-a-time-out" => spins_until_a_time_out(),
        "fails-or-strays" => fails_or_strays(),
        _ => panic!("no program {name}"),
    }
}

/// No run ends, and only a probe has the patience for the failure.
fn tires_beside_a_ticker() -> Outcome {
    let flag = &variable("flag", false);
    master(|m| {
        m.spawn("ticker", tick);
        m.spawn("setter", || set_soon(flag));
        m.spawn("poller", || match (0..90).any(|_| flag.function(|it| *it)) {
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
        m.spawn("marker", || set_soon(mark));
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

/// The loop begins in the second half of a run of 40 steps.
fn tires_late() -> Outcome {
    let flag = &variable("flag", false);
    master(|m| {
        (0..21).for_each(|_| flag.procedure(|_| ()));
        m.spawn("setter", || {
            flag.procedure(|flag| *flag = true);
            Ok(())
        });
        match (0..5).any(|_| flag.function(|it| *it)) {
            true => Ok(()),
            false => raise("tired"),
        }
    })
}

/// Only a long probe has 140 tries.
fn tires_in_one_loop([first, second]: [usize; 2]) -> Outcome {
    let served = Ok(Timed::Served(()));
    with_server(serve, |_, it| {
        let is_served = (0..first).any(|_| it.try_call(()) == served)
            && (0..second).any(|_| it.try_call(()) == served);
        if is_served { Ok(()) } else { raise("tired") }
    })
}

fn aborts_a_poller() -> Outcome {
    let flag = &variable("flag", false);
    let poller = |_| {
        while !flag.function(|it| *it) {}
        Ok(())
    };
    with_server(poller, |_, it| delay(ms(1)).and_then(|()| abort(it)))
}

/// Once one count has changed, the look at the other is no repeat.
fn polls_two_counts() -> Outcome {
    let (made, eaten) = (&variable("made", 2), &variable("eaten", 0));
    let get = |count: &Protected<(), u32>| count.function(|it| *it);
    let eater = |_| {
        (0..2).for_each(|_| eaten.procedure(|it| *it += 1));
        Ok(())
    };
    with_server(eater, |_, _| {
        while get(eaten) < get(made) {}
        Ok(())
    })
}

/// All its looks are at one line. The second of `mark` is no poll, though the
/// next statement is one that it has been at before.
fn reads_twice_then_waits() -> Outcome {
    let [go, mark, sum] = &["go", "mark", "sum"].map(|name| variable(name, 0));
    let get = |variable: &Protected<(), u32>| variable.function(|it| *it);
    let add = |variable: &Protected<(), u32>| variable.procedure(|it| *it += 1);
    master(|m| {
        m.spawn("reader", || {
            if get(go) > 0 || get(mark) > 0 || get(mark) > 0 {
                add(sum);
            } else {
                while get(go) == 0 {}
                let before = get(sum);
                sum.procedure(|it| *it = before + 1);
            }
            Ok(())
        });
        m.spawn("writer", || {
            add(mark);
            add(go);
            // Only the search, and no probe, then has both at `sum` at once.
            delay(ms(1)).map(|()| add(sum))
        });
        Ok(())
    })?;
    println!("{}", get(sum));
    Ok(())
}

/// In a run of under 20 steps the default one is cut, and the search is complete.
fn spins_on_half_a_line() -> Outcome {
    let flag = &variable("flag", false);
    master(|m| {
        print!("waiting");
        m.spawn("setter", || set_soon(flag));
        while !flag.function(|flag| *flag) {}
        Ok(())
    })
}

/// The poller knows nothing of the race that decides whether its flag is set.
fn spins_in_one_order() -> Outcome {
    let [flag, is_off] = &["flag", "is off"].map(|name| variable(name, false));
    master(|m| {
        m.spawn("setter", || match is_off.function(|it| *it) {
            true => Ok(()),
            false => set_soon(flag),
        });
        m.spawn("spoiler", || set_soon(is_off));
        while !flag.function(|it| *it) {}
        Ok(())
    })
}

/// The server works for so long that the default run lets time pass.
fn waits_for_a_busy_server() -> Outcome {
    let work = &variable("work", ());
    let server = |me| {
        (0..510).for_each(|_| work.procedure(|()| ()));
        serve(me)
    };
    with_server(server, |_, it| it.call_timeout((), ms(10)))
}

/// The time-out is due only once the other call is queued, so to overtake that
/// call takes an early one. A task that polls makes no difference.
fn calls_before_a_time_out() -> Outcome {
    let (door, server) = (&gate("door"), &Task::<Entry<&str>>::new("server"));
    master(|m| {
        m.start(server, |me| {
            door.call(())?;
            me.accept_do(|name| {
                println!("{name}");
                Ok(())
            })?;
            me.accept_do(|_| Ok(()))
        });
        m.spawn("other", || server.call("other"));
        m.spawn("poller", || {
            while !door.function(|is_open| *is_open) {}
            Ok(())
        });
        _ = door.call_timeout((), ms(10))?;
        door.procedure(|is_open| *is_open = true);
        server.call("main")
    })
}

/// As long as the call is held back, the count stays 0 and the loop never ends.
fn counts_then_calls() -> Outcome {
    let (flag, server) =
        (&variable("flag", false), &Task::<Entry>::new("server"));
    master(|m| {
        m.start(server, |me| {
            while flag.function(|it| *it) && me.count() == 0 {}
            serve(me)
        });
        set_soon(flag)?;
        server.call(())
    })
}

/// It looks like polling, but each look is at another slot.
fn scans_a_table() -> Outcome {
    let table = &variable("table", [false; 10]);
    master(|m| {
        m.spawn("filler", || {
            delay(ms(1)).map(|()| table.procedure(|it| it.fill(true)))
        });
        match (0..10).cycle().find(|&slot| table.function(|it| it[slot])) {
            Some(5) => raise("five"),
            _ => Ok(()),
        }
    })
}

/// The time-out is due, though the poller can always move.
fn spins_until_a_time_out() -> Outcome {
    let flag = &variable("flag", false);
    let server = |me: Me<Entry>| {
        select! { accept(me) or delay(ms(10)) }?;
        set_soon(flag)
    };
    with_server(server, |_, _| {
        while !flag.function(|it| *it) {}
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
