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
                    let _last = OnDrop(|| assert_eq!(wait(&me), ABORTED));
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
