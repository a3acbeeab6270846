//! Protected objects.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::stage::*;

/// RM 9.5.3(20): a cancellation is a protected action. The call leaves by its
/// time limit, by having no time left, and by a report of deadlock.
#[test]
fn a_barrier_sees_a_call_leave_the_queue() {
    for limit in [Some(SHORT), Some(Duration::ZERO), None] {
        check(move || {
            let object = Protected::<[Entry; 3], _>::new(
                "o",
                false,
                |came, [enter, wait, after]| {
                    enter.when(true, |()| {
                        *came = true;
                        wait.requeue_with_abort(())
                    });
                    after.when(*came && wait.count() == 0, |()| Ok(()));
                },
            );
            let [enter, _, after] = &*object;
            master(|m| {
                queue(m, after, || after.call(()));
                let call = || match limit {
                    Some(limit) => enter.call_timeout((), limit).is_ok(),
                    None => master(|_| enter.call(())).is_err(),
                };
                assert!(std::thread::scope(|s| s.spawn(call).join().unwrap()));
                assert_eq!(after.count(), 0);
                Ok(())
            })
        });
    }
}

/// RM 9.5.3(11, 26).
#[test]
fn a_failing_body_fails_its_caller_alone() {
    check(|| {
        let object = Protected::<Entry<u32>, _>::new("o", false, |open, me| {
            me.when(*open, |x| if x == 0 { panic!("zero") } else { Ok(()) });
        });
        master(|m| {
            queue(m, &object, || {
                assert_eq!(object.call(0), raise("zero"));
                Ok(())
            });
            queue(m, &object, || object.call(1));
            open(&object)
        })
    });
}

/// RM 9.5.3(7).
#[test]
fn a_failing_barrier_fails_the_callers_of_every_entry() {
    check(|| {
        let object = Protected::<Two, _>::new("o", 1, |n, me| {
            me.a.when(1 / *n > 1, |()| Ok(()));
            me.b.when(false, |()| Ok(()));
        });
        let refused = |entry: &Entry| {
            assert_eq!(
                entry.call(()),
                Err(Error::Program("a barrier panicked"))
            );
            Ok(())
        };
        master(|m| {
            queue(m, &object.a, || refused(&object.a));
            queue(m, &object.b, || refused(&object.b));
            object.procedure(|n| *n = 0);
            refused(&object.a)
        })
    });
}

/// RM 9.5.1(7).
#[test]
fn a_failing_procedure_still_serves_the_queues() {
    check(|| {
        let gate = gate();
        master(|m| {
            queue(m, &gate, || gate.call(()));
            let fail = || {
                gate.procedure(|open| {
                    *open = true;
                    panic!("late")
                })
            };
            assert!(catch_unwind(AssertUnwindSafe(fail)).is_err());
            assert_eq!(gate.count(), 0);
            Ok(())
        })
    });
}

/// Ada would not read that barrier, since nobody waits at it.
#[test]
fn the_error_for_a_barrier_that_panics_has_its_line_and_a_cure() {
    let new = |is_cured: bool| {
        Protected::<Two, Vec<u8>>::new("list", vec![], move |items, me| {
            me.a.when((!is_cured || me.a.count() > 0) && items[0] > 0, Ok);
            me.b.when(true, |()| {
                items.push(1);
                Ok(())
            });
        })
    };
    let message = new(false).b.call(()).unwrap_err().to_string();
    let line = include_str!("protected.rs")
        .lines()
        .position(|it| it.contains("items[0] > 0"));
    let place =
        format!("at tests/rendezvous/protected.rs:{}.", line.unwrap() + 1);
    assert!(
        message.contains(&place) && message.contains(".count() > 0 &&"),
        "{message}"
    );

    let cured = new(true);
    assert_eq!([cured.b.call(()), cured.a.call(())], [Ok(()), Ok(())]);
}
