//! Programs whose verdicts rest on one fine point of the search.

use lamport_rendezvous::rendezvous::*;

use crate::known::{Outcome, gate, ms, serve, tick, variable, with_server};

pub fn play(name: &str) -> Outcome {
    match name {
        "lost-update-inside" => lost_update_inside(),
        "crossed-locks" => crossed_locks(),
        "aborted-parent" => aborted_parent(),
        "circle-before-abort" => circle_before_abort(),
        "patient-server" => patient_server(100),
        "less-patient-server" => patient_server(4),
        "retries" => with_server(serve, |_, it| {
            while it.call_timeout((), ms(10))? != Timed::Served(()) {}
            Ok(())
        }),
        "late-trigger" => with_server(
            |me| delay(ms(20)).and_then(|()| serve(me)),
            |_, it| {
                select! { delay(ms(10)) then { "late" } then abort { it.call(()).map(|()| "served") } }
            },
        ),
        "slow-body" => with_server(
            |me| select! { accept(me) do { Ok(delay(ms(20))?) } or terminate },
            |_, it| {
                let mut how = "late";
                select! { delay(ms(10)) then abort { it.call(()).map(|()| how = "served") } }?;
                Ok(how)
            },
        ),
        "two-delays" => two_delays(),
        "refused-poll" => refused_poll(),
        "clock-by-status" => clock_by_status(),
        "clock-by-count" => clock_by_count(),
        "completed" => completed(),
        "exit-after-look" => exit_after_look(),
        "peterson" => peterson(),
        "polled-count" => polled_count(),
        "reads-twice-then-spawns" => reads_twice_then_spawns(),
        "gives-up-then-ticks" => with_server(serve, |_, it| {
            for _ in 0..5 {
                if it.try_call(())? == Timed::Served(()) {
                    return Ok(());
                }
            }
            tick()
        }),
        "counted-polls" => counted_polls(),
        "reads-the-clock" => master(|_| {
            let end = clock() + ms(50);
            while clock() < end {}
            Ok(())
        }),
        "stamps-many-items" => master(|_| {
            let stamps = Vec::from_iter((0..5000).map(|_| clock()));
            println!("{}", stamps.is_sorted());
            Ok(())
        }),
        "spins-before-any-task" => {
            let end = clock() + ms(50);
            while clock() < end {}
            with_server(serve, |_, it| it.call(()))
        }
        "status-inside-an-action" => {
            let (object, task) =
                (variable("object", ()), Task::<()>::new("unborn"));
            println!("{}", object.function(|()| task.is_callable()));
            Ok(())
        }
        "busy" => busy(),
        "late-or-not" => late_or_not(),
        "late-handler" => master(|m| {
            m.spawn("hasty", || raise("too soon"));
            m.on_failure(|_, _| {});
            Ok(())
        }),
        "bad-body" => with_server(
            |me| me.accept_do(|()| panic!("no paper")),
            |_, it| it.call(()),
        ),
        _ => panic!("no program {name}"),
    }
}

/// The outer lock does not keep others out of the inner object.
fn lost_update_inside() -> Outcome {
    let (desk, sum) = (&variable("desk", ()), &variable("sum", 0));
    master(|m| {
        m.spawn("clerk", || {
            desk.procedure(|()| {
                let before = sum.function(|sum| *sum);
                sum.procedure(|sum| *sum = before + 1);
            });
            Ok(())
        });
        sum.procedure(|sum| *sum += 10);
        Ok(())
    })?;
    println!("{}", sum.function(|sum| *sum));
    Ok(())
}

fn crossed_locks() -> Outcome {
    let [pen, ink] = &["pen", "ink"].map(|name| variable(name, ()));
    master(|m| {
        for (first, second) in [(pen, ink), (ink, pen)] {
            m.spawn("writer", move || {
                first.function(|()| second.function(|()| ()));
                Ok(())
            });
        }
        Ok(())
    })
}

/// Whether the child runs depends on when its parent is aborted.
fn aborted_parent() -> Outcome {
    let parent = &Task::<()>::new("parent");
    master(|m| {
        m.start(parent, |()| {
            master(|m| {
                m.spawn("child", || {
                    print!("born");
                    Ok(())
                });
                Ok(())
            })
        });
        abort(parent)
    })?;
    println!();
    Ok(())
}

/// Three tasks call each other in a ring, unless the abort comes first.
fn circle_before_abort() -> Outcome {
    let ring = &["a", "b", "c"].map(Task::<Entry>::new);
    master(|m| {
        for (index, task) in ring.iter().enumerate() {
            m.start(task, move |me| {
                delay(ms(1))?;
                ring[(index + 1) % 3].call(()).ok();
                serve(me)
            });
        }
        abort(&ring[0])
    })
}

/// The server opens the gate for its caller, unless it has given up every time.
fn patient_server(tries: usize) -> Outcome {
    let gate = &gate("gate");
    let server = |me: Me<Entry>| {
        for _ in 0..tries {
            if select! { accept(me) then { true } or delay(ms(10)) then { false } }?
            {
                gate.procedure(|is_open| *is_open = true);
                break;
            }
        }
        Ok(())
    };
    with_server(server, |_, it| {
        it.call(()).ok();
        gate.call(())
    })
}

/// The relative delay is the shorter, unless the select begins late.
fn two_delays() -> Outcome {
    let start = clock();
    let server = |me: Me<Entry>| {
        select! {
            accept(me)
            or delay(ms(30)) then { print!("never ") }
            or delay(ms(10)) then { print!("after ") }
            or delay_until(start + ms(20)) then { print!("at ") }
        }
    };
    with_server(server, |_, _| Ok(()))
}

/// The conditional call may be refused, though its server sees its caller end.
fn refused_poll() -> Outcome {
    let (shop, buyer) =
        (&Task::<Entry>::new("shop"), &Task::<Entry>::new("buyer"));
    let (mut has_left, mut is_refused) = (false, false);
    master(|m| {
        m.start(shop, |me| {
            has_left = buyer.is_terminated();
            select! { accept(me) else {} }
        });
        m.start(buyer, |me| {
            select! { accept(me) else {} }?;
            is_refused = shop.try_call(()).is_err();
            Ok(())
        });
        abort(shop)
    })?;
    println!("{has_left} {is_refused}");
    Ok(())
}

fn clock_by_status() -> Outcome {
    let start = clock();
    with_server(
        |_| delay(ms(10)),
        |_, it| Ok(it.is_callable() || clock() >= start + ms(10)),
    )
}

fn clock_by_count() -> Outcome {
    let (start, gate) = (clock(), &gate("gate"));
    with_server(
        |_| delay(ms(10)).and_then(|()| gate.call(())),
        |_, _| {
            let is_right = gate.count() == 0 || clock() >= start + ms(10);
            gate.procedure(|is_open| *is_open = true);
            Ok(is_right)
        },
    )
}

/// RM 9.9: between its completion and its end a task is neither.
fn completed() -> Outcome {
    let task = &Task::<()>::new("task");
    master(|m| {
        m.start(task, |()| Ok(()));
        let is_callable = task.is_callable();
        println!("{is_callable} {}", task.is_terminated());
        Ok(())
    })
}

/// The other task can act between the look and the exit.
fn exit_after_look() -> Outcome {
    let flag = &variable("flag", false);
    master(|m| {
        m.spawn("setter", || {
            flag.procedure(|flag| *flag = true);
            println!("set");
            Ok(())
        });
        if !flag.function(|flag| *flag) {
            std::process::exit(0);
        }
        println!("seen");
        Ok(())
    })
}

fn peterson() -> Outcome {
    let flags = &["left flag", "right flag"].map(|name| variable(name, false));
    let (last, users) = (&variable("last", 0), &variable("users", 0));
    let user = |me: usize| {
        flags[me].procedure(|flag| *flag = true);
        last.procedure(|last| *last = me);
        while flags[1 - me].function(|flag| *flag)
            && last.function(|last| *last) == me
        {}
        users.procedure(|users| *users += 1);
        assert_eq!(users.procedure(std::mem::take), 1);
        flags[me].procedure(|flag| *flag = false);
        Ok(())
    };
    master(|m| {
        m.spawn("left", move || user(0));
        m.spawn("right", move || user(1));
        Ok(())
    })
}

fn polled_count() -> Outcome {
    let server = |me: Me<Entry>| {
        while me.count() < 2 {
            delay(ms(1))?;
        }
        serve(me)
    };
    let task = &Task::<Entry>::new("server");
    master(|m| {
        m.start(task, server);
        m.spawn("early", || task.call(()));
        m.spawn("late", || delay(ms(60_000)).and_then(|()| task.call(())));
        Ok(())
    })
}

/// It looks like polling, but each number of looks is an outcome of its own.
fn counted_polls() -> Outcome {
    let flag = &variable("flag", false);
    let setter = |_| {
        flag.procedure(|flag| *flag = true);
        Ok(())
    };
    with_server(setter, |_, _| {
        Ok((0..4).position(|_| flag.function(|flag| *flag)))
    })
}

/// Its two looks are no polling, and the race after them is explored in full.
fn reads_twice_then_spawns() -> Outcome {
    let (table, order) = (
        &variable("table", ['a', 'b', 'c']),
        &variable("order", String::new()),
    );
    master(|m| {
        let names = [0, 1, 2].map(|index| table.function(|table| table[index]));
        for name in names {
            m.spawn(name, move || {
                order.procedure(|order| order.push(name));
                Ok(())
            });
        }
        Ok(())
    })?;
    println!("{}", order.function(String::clone));
    Ok(())
}

fn busy() -> Outcome {
    let goes_on = &variable("goes on", true);
    let worker = |_| {
        while goes_on.procedure(|goes_on| *goes_on) {}
        Ok(())
    };
    with_server(worker, |_, _| {
        delay(ms(5000))?;
        goes_on.procedure(|goes_on| *goes_on = false);
        Ok(())
    })
}

/// It fails if `slow` comes before `second`, or if `second` comes before `first`.
/// Only the former needs anybody to be late, and the search meets it first.
fn late_or_not() -> Outcome {
    let order = &variable("order", String::new());
    master(|m| {
        for (name, time) in [("first", 0), ("second", 0), ("slow", 50)] {
            m.spawn(name, move || {
                delay(ms(time))?;
                order.procedure(|order| *order += name);
                Ok(())
            });
        }
        Ok(())
    })?;
    assert!(order.function(|order| order == "firstsecondslow"), "out of order");
    Ok(())
}
