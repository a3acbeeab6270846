//! A failure in the body of an accept.

use crate::stage::*;

/// RM 9.5.2(24).
#[test]
fn both_sides_learn_the_cause_and_the_task_can_go_on() {
    check(|| {
        let (task, log) = (Task::<Entry<u32, u32>>::new("t"), Log::default());
        master(|m| {
            m.start(&task, |me| {
                for _ in 0..3 {
                    let accepted = me.accept_do(|x| match x {
                        0 => raise("zero"),
                        1 => panic!("only {x}"),
                        _ => Ok(x),
                    });
                    accepted.unwrap_or_else(|error| log.add(error));
                }
                Ok(())
            });
            assert_eq!(
                [0, 1, 2].map(|x| task.call(x)),
                [raise("zero"), raise("only 1"), Ok(2)]
            );
            Ok(())
        })?;
        assert_eq!(log.text(), "zero, only 1");
        Ok(())
    });
}

/// RM 9.5.2(24), for each accept that it leaves.
#[test]
fn a_failure_leaves_nested_accepts_and_skips_what_follows() {
    check(|| {
        let (task, log) = (Task::<Two>::new("t"), Log::default());
        let outcome = master(|m| {
            m.start(&task, |me| select! {
                accept(me.a) do |()| { Ok(me.b.accept_do(|()| raise("deep"))?) }
                then { log.add("went on") }
            });
            for entry in [&task.a, &task.b] {
                m.spawn("caller", || {
                    log.add(entry.call(()).unwrap_err());
                    Ok(())
                });
            }
            Ok(())
        });
        assert_eq!(outcome, raise("deep"));
        assert_eq!(log.text(), "deep, deep");
        Ok(())
    });
}

/// RM 9.5.2(24).
#[test]
fn a_failure_handled_in_the_body_reaches_nobody() {
    check(|| {
        let task = Task::<Two>::new("t");
        master(|m| {
            m.start(&task, |me| {
                me.a.accept_do(|()| {
                    assert_eq!(
                        me.b.accept_do(|()| raise("deep")),
                        raise("deep")
                    );
                    Ok(())
                })
            });
            m.spawn("outer", || task.a.call(()));
            assert_eq!(task.b.call(()), raise("deep"));
            Ok(())
        })
    });
}
