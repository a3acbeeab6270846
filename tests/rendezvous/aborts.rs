//! The abort statement. The scripts abort queued callers and idle servers.

use crate::stage::*;

/// RM 9.8(4, 16-19), under a handler that catches everything.
#[test]
fn any_wait_tells_of_an_abort_and_the_next_unwinds() {
    let waits: [fn(&Me<Entry>) -> Outcome; 6] = [
        |me| me.accept(),
        |_| delay(LONG),
        |_| gate().call(()),
        |_| master(|_| delay(LONG)),
        |_| select! { call(gate(), ()) then abort { delay(LONG) } },
        |_| select! { delay(LONG) then abort { delay(LONG) } },
    ];
    for wait in waits {
        check(move || {
            let (task, mut seen) = (Task::<Entry>::new("t"), vec![]);
            master(|m| {
                m.start(&task, |me| {
                    loop {
                        seen.push(wait(&me));
                    }
                });
                abort(&task)?;
                assert_eq!(task.call(()), ended("t"));
                Ok(())
            })?;
            assert_eq!(seen, [ABORTED]);
            Ok(())
        });
    }
}

/// RM 9.8(11): finalization is abort-deferred, however the task comes to it.
#[test]
fn a_destructor_makes_its_calls() {
    let endings: [fn() -> Outcome; 3] = [
        || delay(LONG),
        || loop {
            delay(LONG).ok();
        },
        || loop {
            gate().function(|_| ());
        },
    ];
    for ending in endings {
        check(move || {
            let (lender, borrower) =
                (Task::new("lender"), Task::<()>::new("borrower"));
            let log = &Log::default();
            let give_back = || {
                gate().procedure(|_| log.add("action"));
                log.add(format!("{:?}", Entry::call(&lender, ())));
            };
            master(|m| {
                m.start(&lender, server);
                m.start(&borrower, |()| {
                    let _loans = [OnDrop(give_back), OnDrop(give_back)];
                    ending()
                });
                abort(&borrower)
            })?;
            assert_eq!(log.text(), "action, Ok(()), action, Ok(())");
            Ok(())
        });
    }
}

/// While it unwinds, nothing can unwind it again.
#[test]
fn a_destructor_that_would_wait_gets_the_error() {
    check(|| {
        let (task, log) = (Task::<Entry>::new("t"), Log::default());
        master(|m| {
            m.start(&task, |me| {
                let _last = OnDrop(|| {
                    log.add([me.accept(), delay(LONG)] == [ABORTED; 2])
                });
                loop {
                    me.accept().ok();
                }
            });
            task.call(())?;
            abort(&task)
        })?;
        assert_eq!(log.text(), "true");
        Ok(())
    });
}

/// Its calls look like a destructor's, but there is no end to them.
#[test]
fn a_task_that_swallows_an_abort_and_only_calls_is_unwound() {
    check(|| {
        let (task, busy) =
            (Task::<Entry>::new("t"), Task::<Entry>::new("busy"));
        master(|m| {
            m.start(&busy, server);
            m.start(&task, |_| {
                delay(LONG).ok();
                loop {
                    busy.call(())?;
                }
            });
            abort(&task)
        })
    });
}

/// As in GNAT, the end of a protected action is an abort completion point.
#[test]
fn it_stops_a_task_that_only_uses_protected_objects() {
    check(|| {
        let (task, counter) = (Task::<()>::new("t"), gate());
        let count = || loop {
            counter.procedure(|it| *it = true);
        };
        master(|m| {
            m.start(&task, |()| count());
            until(|| counter.function(|it| *it));
            abort(&task)
        })?;
        select! { delay(SHORT) then abort { count() } }
    });
}

/// RM 9.8(4). The child aborts its parent, and so itself and its sibling.
#[test]
fn it_reaches_every_task_that_depends_on_its_victim() {
    check(|| {
        let (parent, mut seen) = (Task::<()>::new("parent"), [Ok(()), Ok(())]);
        master(|m| {
            m.start(&parent, |()| {
                seen[0] = master(|m| {
                    m.spawn("sibling", || master(|_| delay(LONG)));
                    m.spawn("child", || {
                        seen[1] = abort(&parent);
                        Ok(())
                    });
                    Ok(())
                });
                Ok(())
            });
            Ok(())
        })?;
        assert_eq!(seen, [ABORTED; 2]);
        Ok(())
    });
}

/// RM 9.8(7).
#[test]
fn a_caller_in_a_rendezvous_stays_until_its_end() {
    check(|| {
        let (server, caller) = (Task::<Entry>::new("s"), Task::<()>::new("c"));
        master(|m| {
            m.start(&caller, |()| {
                server.call(()).and_then(|()| raise("went on"))
            });
            m.start(&server, |me| {
                me.accept_do(|()| {
                    abort(&caller)?;
                    delay(SHORT)?;
                    assert!(!caller.is_callable() && !caller.is_terminated());
                    Ok(())
                })
            });
            Ok(())
        })
    });
}

/// RM 9.5.3(21).
#[test]
fn a_server_aborted_in_a_rendezvous_refuses_its_caller() {
    check(|| {
        let task = Task::<Entry>::new("t");
        master(|m| {
            m.start(&task, |me| me.accept_do(|()| Ok(abort(&task)?)));
            assert_eq!(task.call(()), ended("t"));
            Ok(())
        })
    });
}

/// RM 9.8(16): the end of activation is an abort completion point.
#[test]
fn a_task_aborted_before_its_start_never_runs() {
    check(|| {
        let task = Task::<Entry>::new("t");
        abort(&task)?;
        master(|m| {
            assert_eq!(task.call(()), ended("t"));
            m.start(&task, |_| raise("it ran"));
            Ok(())
        })
    });
}
