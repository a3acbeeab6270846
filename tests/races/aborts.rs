//! An abort, or the end of an abortable part, against whoever serves the call.
//! `requeues.rs` has both against a requeue, and so against a barrier.

use super::*;

#[test]
fn an_abort_of_the_server_against_its_accept() {
    sample(&[(Ok(()), true), (ended("task"), false)], || {
        let (task, mut served) = (Task::<Entry>::new("task"), false);
        let call = master(|m| {
            m.start(&task, |me| {
                me.accept_do(|()| {
                    served = true;
                    Ok(())
                })
            });
            m.spawn("killer", || abort(&task));
            Ok(task.call(()))
        })?;
        Ok((call, served))
    });
}

/// Nobody serves these calls, so if an abort is lost, the master's own call
/// ends in a deadlock.
#[test]
fn an_abort_against_a_call_on_its_way_to_a_queue() {
    sample(&[()], || {
        let task = Task::<Entry>::new("task");
        let gone = &Protected::<Two, u32>::new("gone", 0, |callers, me| {
            me.second.when(*callers == 2, Ok);
        });
        master(|m| {
            for entry in [&*task, &gone.first] {
                let caller = Task::<()>::new("caller");
                m.start(&caller, |()| {
                    entry.call(()).inspect_err(|_| gone.procedure(|n| *n += 1))
                });
                abort(&caller)?;
                assert_eq!(task.count(), 0, "an aborted call is still queued");
            }
            gone.second.call(())
        })
    });
}

#[test]
fn an_abort_against_terminate() {
    sample(&[Err(Error::Aborted), Err(Error::Terminated)], || {
        let (task, mut told) = (Task::<Entry>::new("task"), Ok(()));
        master(|outer| {
            outer.spawn("killer", || abort(&task));
            master(|inner| {
                told = Err(Error::Aborted);
                inner.start(&task, |me| {
                    told = serve(&me, &mut 0);
                    Ok(())
                });
                Ok(())
            })
        })?;
        Ok(told)
    });
}

/// Each call is served once or withdrawn, and the next hears of neither.
#[test]
fn a_trigger_against_the_call_that_its_work_makes() {
    let served = [(true, [1, 1]), (true, [1, 2]), (false, [0, 2])];
    sample(&served, || {
        let (task, mut served) = (Task::<Two>::new("task"), [0, 0]);
        let fired = master(|m| {
            m.start(&task, |me| {
                loop {
                    select! {
                        accept(me.second) then { served[1] += 1 }
                        or accept(me.first) then { served[0] += 1 }
                        or terminate
                    }?;
                }
            });
            let fired = select! {
                call(task.first, ()) then { true }
                then abort { task.second.call(()).map(|()| false) }
            };
            task.second.call(()).and(fired)
        })?;
        Ok((fired, served))
    });
}
