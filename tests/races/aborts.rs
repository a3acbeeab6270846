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
