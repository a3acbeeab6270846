//! The requeue statement. The scripts and the races have `with abort`.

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
