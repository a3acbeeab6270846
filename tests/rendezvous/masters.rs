//! Masters, and the `terminate` alternative.

use crate::stage::*;

/// RM 9.3(2, 5).
#[test]
fn a_master_waits_for_its_tasks_and_for_those_they_add() {
    check(|| {
        let (gate, log) = (&gate(), &Log::default());
        master(|m| {
            queue(m, gate, move || {
                gate.call(())?;
                m.spawn("late", move || {
                    log.add("late");
                    Ok(())
                });
                Ok(())
            });
            open(gate)
        })?;
        assert_eq!(log.text(), "late");
        Ok(())
    });
}

/// RM 9.3(6-9).
#[test]
fn a_ring_ends_together_once_its_token_stops() {
    check(|| {
        let ring = &["a", "b", "c"].map(Task::<Entry<u32>>::new);
        let log = &Log::default();
        master(|m| {
            for (i, task) in ring.iter().enumerate() {
                m.start(task, move |me| {
                    loop {
                        let mut left = 0;
                        select! {
                            accept(me) do |x| { left = x; Ok(()) }
                            or terminate
                        }?;
                        log.add(i);
                        if left > 0 {
                            ring[(i + 1) % 3].call(left - 1)?;
                        }
                    }
                });
            }
            ring[0].call(6)
        })?;
        assert_eq!(log.text(), "0, 1, 2, 0, 1, 2, 0");
        Ok(())
    });
}

/// RM 9.3(3, 7).
#[test]
fn an_inner_master_ends_its_own_tasks_alone() {
    check(|| {
        let [outer, inner] = ["outer", "inner"].map(Task::<Entry>::new);
        master(|m| {
            m.start(&outer, server);
            master(|m| {
                m.start(&inner, server);
                inner.call(())
            })?;
            assert_eq!(inner.call(()), ended("inner"));
            outer.call(())
        })
    });
}

/// RM 9.3(4, 8).
#[test]
fn a_running_grandchild_keeps_its_uncle_alive() {
    check(|| {
        let [uncle, parent] = ["uncle", "parent"].map(Task::<Entry>::new);
        master(|m| {
            m.start(&uncle, server);
            m.start(&parent, |me| {
                master(|m| {
                    m.spawn("grandchild", || {
                        delay(SHORT)?;
                        parent.call(())?;
                        uncle.call(())
                    });
                    server(me)
                })
            });
            Ok(())
        })
    });
}

/// RM 9.3(5).
#[test]
fn a_master_that_fails_still_waits() {
    check(|| {
        let (task, log) = (Task::<Entry>::new("t"), Log::default());
        let outcome: Outcome = master(|m| {
            m.start(&task, |me| server(me).inspect_err(|error| log.add(error)));
            raise("early")
        });
        assert_eq!(outcome, raise("early"));
        assert_eq!(log.text(), Error::Terminated.to_string());
        Ok(())
    });
}

/// RM 9.3(6): in Ada no handler sees `terminate`.
#[test]
fn a_server_that_ignores_terminate_may_call_but_not_accept() {
    check(|| {
        let (task, gate) = (Task::<Entry>::new("t"), gate());
        let mut seen = vec![];
        master(|m| {
            m.start(&task, |me| {
                loop {
                    seen.push(select! { accept(me) or terminate });
                    seen.push(gate.try_call(()).map(drop));
                }
            });
            Ok(())
        })?;
        assert_eq!(seen, [Err(Error::Terminated), Ok(())]);
        Ok(())
    });
}
