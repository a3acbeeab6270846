//! The requeue statement.

use crate::stage::*;

/// RM 9.5.4(8, 11, 12).
#[test]
fn a_call_goes_through_tasks_and_objects_with_its_changes() {
    check(|| {
        type Stop = Entry<String, String>;
        let [first, second, last] = ["1", "2", "5"].map(Task::<Stop>::new);
        let next = last.clone();
        let fourth = Protected::<Stop, _>::new("4", (), move |(), me| {
            me.when(true, |s| next.requeue(s + "4"));
        });
        let third = Protected::<Stop, _>::new("3", (), move |(), me| {
            me.when(true, |s| fourth.requeue(s + "3"));
        });
        master(|m| {
            m.start(&first, |me| me.accept_do(|s| second.requeue(s + "1")));
            m.start(&second, |me| me.accept_do(|s| third.requeue(s + "2")));
            m.start(&last, |me| me.accept_do(|s| Ok(s + "5")));
            first.call("0".into()).map(|s| assert_eq!(s, "012345"))
        })
    });
}

/// RM 9.5.4(15).
#[test]
fn with_abort_the_deadline_goes_along() {
    check(|| {
        let lobby = lobby(true);
        assert_eq!(lobby.a.call_timeout((), SHORT)?, Withdrawn(()));
        assert_eq!(lobby.a.try_call(())?, Withdrawn(()));
        assert_eq!(lobby.b.count(), 0);
        Ok(())
    });
}

/// RM 9.5.4(16).
#[test]
fn without_abort_the_call_stays() {
    check(|| {
        let lobby = lobby(false);
        let served = |how| assert_eq!(how, Served(()));
        master(|m| {
            queue(m, &lobby.b, || lobby.a.try_call(()).map(served));
            queue(m, &lobby.b, || lobby.a.call_timeout((), SHORT).map(served));
            // This one starts later, so the other's deadline has passed too.
            assert_eq!(lobby.b.call_timeout((), 2 * SHORT)?, Withdrawn(()));
            assert_eq!(lobby.b.count(), 2);
            open(&lobby)
        })
    });
}

/// RM 9.5.4(10): the barrier is not looked at first.
#[test]
fn an_internal_requeue_waits_behind_those_queued() {
    check(|| {
        let object = Protected::<[Entry<u32>; 2], Vec<u32>>::new(
            "o",
            vec![],
            |seen, [open, wait]| {
                open.when(true, |x| {
                    seen.push(0);
                    wait.requeue(x)
                });
                wait.when(!seen.is_empty(), |x| {
                    seen.push(x);
                    Ok(())
                });
            },
        );
        master(|m| {
            queue(m, &object[1], || object[1].call(1));
            object[0].call(2)
        })?;
        assert_eq!(object.function(Vec::clone), [0, 1, 2]);
        Ok(())
    });
}

/// RM 9.5.4(7, 8) and 9.5.3(21).
#[test]
fn a_requeue_on_an_ended_task_fails_the_caller_alone() {
    check(|| {
        let [agent, gone] = ["agent", "gone"].map(Task::<Entry>::new);
        master(|m| {
            m.start(&gone, |_| Ok(()));
            Ok(())
        })?;
        master(|m| {
            m.start(&agent, |me| me.accept_do(|()| gone.requeue(())));
            assert_eq!(agent.call(()), ended("gone"));
            Ok(())
        })
    });
}
