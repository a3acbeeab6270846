//! A call against the end of its task, by `terminate`, a return or a panic.

use super::*;

/// The caller does not depend on the server's master, so it may come too late.
#[test]
fn a_call_against_terminate() {
    sample(&[(Ok(()), 1), (ended("task"), 0)], || {
        let (task, mut served) = (Task::<Entry>::new("task"), 0);
        let call = master(|outer| {
            outer.spawn("block", || {
                master(|inner| {
                    inner.start(&task, |me| {
                        let told = serve(&me, &mut served);
                        assert_eq!(me.count(), 0, "a call has slipped in");
                        told
                    });
                    Ok(())
                })
            });
            Ok(task.call(()))
        })?;
        Ok((call, served))
    });
}

#[test]
fn terminate_waits_for_every_caller_of_its_master() {
    sample(&[2], || {
        let (task, mut served) = (Task::<Entry>::new("task"), 0);
        master(|m| {
            m.start(&task, |me| serve(&me, &mut served));
            m.spawn("one", || task.call(()));
            m.spawn("other", || task.call(()));
            Ok(())
        })?;
        Ok(served)
    });
}

#[test]
fn the_end_of_a_task_against_a_call() {
    exhaust(&[(Ok(()), true), (ended("task"), false)], || {
        let (task, mut served) = (Task::<Entry>::new("task"), false);
        let call = master(|m| {
            m.start(&task, |me| {
                select! { accept(me) then { served = true } else {} }
            });
            Ok(task.call(()))
        })?;
        Ok((call, served))
    });
}

#[test]
fn the_end_of_a_task_against_a_time_out() {
    exhaust(&[Ok(Timed::Withdrawn(())), ended("task")], || {
        let task = Task::<Entry>::new("task");
        master(|m| {
            m.start(&task, |_| Ok(()));
            Ok(task.call_timeout((), LIMIT))
        })
    });
}

#[test]
fn a_panic_in_a_body_against_a_queued_caller() {
    let (cause, late) = (raise("boom"), ended("task"));
    sample(&[[cause.clone(), late.clone()], [late, cause]], || {
        let (task, mut told) = (Task::<Entry>::new("task"), [Ok(()), Ok(())]);
        let outcome = master(|m| {
            m.start(&task, |me| me.accept_do(|()| boom()));
            for told in &mut told {
                m.spawn("caller", || {
                    *told = task.call(());
                    Ok(())
                });
            }
            Ok(())
        });
        assert_eq!(outcome, raise("boom"));
        Ok(told)
    });
}

#[test]
fn a_panic_in_a_barrier_against_a_time_out() {
    const REFUSED: Error = Error::Program("a barrier panicked");
    sample(&[Ok(Timed::Withdrawn(())), Err(true)], || {
        let object = Protected::<Entry, _>::new("object", false, |bad, me| {
            me.when(*bad && boom(), Ok);
        });
        master(|m| {
            m.spawn("spoiler", || {
                object.procedure(|bad| *bad = true);
                Ok(())
            });
            Ok(object.call_timeout((), LIMIT).map_err(|it| it == REFUSED))
        })
    });
}

/// The action that opens the door serves both guests, or neither.
#[test]
fn the_drop_of_an_object_against_an_action() {
    sample(&[[true; 2], [false; 2]], || {
        let door = Protected::<Two, _>::new("door", false, |is_open, me| {
            me.first.when(*is_open, Ok);
            me.second.when(me.first.count() == 2, |()| {
                *is_open = true;
                Ok(())
            });
        });
        let (pass, open) = (door.first.clone(), door.second.clone());
        let mut served = [false; 2];
        master(|m| {
            for served in &mut served {
                m.spawn("guest", || {
                    *served = pass.call(()).is_ok();
                    Ok(())
                });
            }
            m.spawn("porter", || open.call(()).or(Ok(())));
            drop(door);
            Ok(())
        })?;
        Ok(served)
    });
}
