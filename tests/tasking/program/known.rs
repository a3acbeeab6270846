//! Small programs whose outcomes can be worked out by hand.

use std::time::Duration;

use lamport_rendezvous::rendezvous::*;

pub type Outcome = Result<(), Error>;

pub fn ms(time: u64) -> Duration {
    Duration::from_millis(time)
}

/// A shared variable.
pub fn variable<T: Send + 'static>(name: &str, value: T) -> Protected<(), T> {
    Protected::new(name, value, |_, _| {})
}

pub fn set_soon(flag: &Protected<(), bool>) -> Outcome {
    delay(ms(1)).map(|()| flag.procedure(|flag| *flag = true))
}

/// Its entry lets callers pass once a procedure has set it to true.
pub fn gate(name: &str) -> Protected<Entry, bool> {
    Protected::<Entry, bool>::new(name, false, |is_open, pass| {
        pass.when(*is_open, |()| Ok(()))
    })
}

pub fn serve(me: Me<Entry>) -> Outcome {
    loop {
        select! { accept(me) or terminate }?;
    }
}

pub fn tick() -> Outcome {
    loop {
        delay(ms(60_000))?;
    }
}

/// Runs `body` beside a task that is given `server` as its own body.
pub fn with_server<T: std::fmt::Debug>(
    server: impl FnOnce(Me<Entry>) -> Outcome + Send,
    body: impl FnOnce(Master, &Task<Entry>) -> Result<T, Error>,
) -> Outcome {
    let task = Task::<Entry>::new("server");
    let seen = master(|m| {
        m.start(&task, server);
        body(m, &task)
    })?;
    println!("{seen:?}");
    Ok(())
}

pub fn play(name: &str) -> Outcome {
    let late = |me| delay(ms(20)).and_then(|()| serve(me));
    if name == "seeded" {
        println!("{}", seed() % 1000);
        return Ok(());
    }
    let total = &Protected::<(), u32>::new("total", 0, |_, _| {});
    match name {
        "conditional" => {
            with_server(serve, |_, it| Ok([it.try_call(())?, it.try_call(())?]))
        }
        "timed" => with_server(late, |_, it| it.call_timeout((), ms(10))),
        "else" => with_server(
            |me| select! { accept(me) else {} },
            |_, it| {
                Ok((
                    it.try_call(()) == Ok(Timed::Served(())),
                    it.call(()).is_ok(),
                ))
            },
        ),
        // RM 9.5.4(15, 16): a requeue with abort brings the deadline back.
        "requeued-twice" => {
            let shut = Protected::<Entry, ()>::new("shut", (), |(), _| {});
            with_server(
                |me| {
                    select! { accept(me) do { me.requeue(()) } or terminate }?;
                    me.accept_do(|()| shut.requeue_with_abort(()))
                },
                |_, it| it.try_call(()),
            )
        }
        "trigger" => with_server(serve, |_, _| {
            select! {
                delay(ms(10)) then { "late" } then abort { delay(ms(20)).map(|()| "done") }
            }
        }),
        "abort" => {
            with_server(serve, |_, it| Ok((abort(it), it.call(()).is_ok())))
        }
        "late-caller" => {
            let task = Task::<Entry>::new("server");
            master(|outer| {
                outer.spawn("caller", || {
                    println!("{}", task.call(()).is_ok());
                    Ok(())
                });
                master(|inner| {
                    inner.start(&task, serve);
                    Ok(())
                })
            })
        }
        "count" => {
            let (task, mut count) = (Task::<Entry>::new("server"), 0);
            master(|m| {
                (0..2).for_each(|_| m.spawn("caller", || task.call(())));
                m.start(&task, |me| {
                    count = me.count();
                    serve(me)
                });
                Ok(())
            })?;
            println!("{count}");
            Ok(())
        }
        "lost-update" => {
            master(|m| {
                for _ in 0..2 {
                    m.spawn("adder", || {
                        let old = total.function(|total| *total);
                        total.procedure(|total| *total = old + 1);
                        Ok(())
                    });
                }
                Ok(())
            })?;
            println!("{}", total.function(|total| *total));
            Ok(())
        }
        // It fails only if the later of two delays ends first, and never ends.
        "overtaken" => master(|m| {
            m.spawn("ticker", tick);
            m.spawn("early", || {
                delay(ms(1)).map(|()| total.procedure(|it| *it = 1))
            });
            m.spawn("late", || {
                delay(ms(2))?;
                assert!(total.function(|it| *it == 1), "overtaken");
                Ok(())
            });
            Ok(())
        }),
        "circle" => with_server(
            |me| me.call(()),
            |m, _| {
                m.spawn("ticker", tick);
                Ok(())
            },
        ),
        "body-fails" => {
            with_server(|_| tick(), |_, _| raise::<(), _>("bad input"))
        }
        "handled" => master(|m| {
            m.on_failure(|task, error| println!("{task}: {error}"));
            m.spawn("mortal", || raise("on purpose"));
            Ok(())
        }),
        "exit" => with_server(serve, |_, it| match it.try_call(())? {
            Timed::Served(()) => Ok(()),
            Timed::Withdrawn(()) => std::process::exit(7),
        }),
        "unlucky" => with_server(serve, |_, _| match seed() % 8 {
            3 => raise("unlucky"),
            _ => Ok(()),
        }),
        "unseeded" => with_server(serve, |_, _| Ok(fastrand::u64(..))),
        "polls" => with_server(late, |_, it| {
            while it.try_call(())? != Timed::Served(()) {}
            Ok(())
        }),
        "blocks" => with_server(serve, |_, _| {
            delay(ms(1)).map(|()| std::thread::park())
        }),
        "stranger" => with_server(serve, |_, it| {
            std::thread::scope(|scope| {
                scope.spawn(|| it.call(())).join().unwrap()
            })
        }),
        _ => Ok(()),
    }
}
