//! A deadlock is reported in every order, and nothing else is in any.

use super::*;

/// The report's lines, sorted, as tasks may start in any order.
fn report(outcome: Result<(), Error>) -> Result<String, Error> {
    let Err(Error::Deadlock(report)) = outcome else {
        return outcome.map(|()| "no deadlock".into());
    };
    let mut lines: Vec<_> =
        report.lines().map(|l| l.split(" (").next().unwrap().trim()).collect();
    lines.sort();
    Ok(lines.join("; "))
}

#[test]
fn two_tasks_that_call_each_other_are_told() {
    let lines = "a waits for b to accept the call; \
        b waits for a to accept the call";
    sample(&[lines.into()], || {
        let [a, b] = ["a", "b"].map(Task::<Entry>::new);
        report(master(|m| {
            m.start(&a, |me| b.call(()).and_then(|()| me.accept()));
            m.start(&b, |me| a.call(()).and_then(|()| me.accept()));
            Ok(())
        }))
    });
}

#[test]
fn the_last_task_to_end_leaves_a_deadlock_behind() {
    let line = "the master waits for the barrier of shut to open";
    sample(&[line.into()], || {
        let shut = Protected::<Entry, ()>::new("shut", (), |(), _| {});
        report(master(|m| {
            m.spawn("bystander", || {
                shut.procedure(|()| {});
                Ok(())
            });
            shut.call(())
        }))
    });
}

#[test]
fn a_time_limit_that_a_requeue_has_dropped_hides_no_deadlock() {
    let lines = "task waits for a call of task.first, with `terminate` open; \
        the master waits for task to accept task.second";
    sample(&[lines.into(), "no deadlock".into()], || {
        let task = Task::<Two>::new("task");
        report(master(|m| {
            m.start(&task, |me| {
                loop {
                    select! {
                        accept(me.first) do |()| { me.second.requeue(()) }
                        or terminate
                    }?;
                }
            });
            task.first.call_timeout((), LIMIT).map(drop)
        }))
    });
}

/// All are queued for a moment, before the barrier is read again.
#[test]
fn a_barrier_that_the_last_caller_opens_is_no_deadlock() {
    sample(&[()], || {
        let gate = Protected::<Entry, _>::new("gate", false, |open, me| {
            me.when(*open || me.count() == 2, |()| {
                *open = true;
                Ok(())
            });
        });
        master(|m| {
            m.spawn("other", || gate.call(()));
            gate.call(())
        })
    });
}

#[test]
fn a_requeue_to_an_open_entry_is_no_deadlock() {
    sample(&[()], || {
        let object = Protected::<Two, ()>::new("object", (), |(), me| {
            me.first.when(true, |()| me.second.requeue(()));
            me.second.when(true, Ok);
        });
        master(|m| {
            m.spawn("other", || object.first.call(()));
            object.first.call(())
        })
    });
}

/// The call joins the task's queue before the barrier that it opened is read.
#[test]
fn a_requeue_to_a_task_that_it_has_let_through_is_no_deadlock() {
    sample(&[()], || {
        let task = Task::<Entry>::new("task");
        let to = task.clone();
        let gate = Protected::<Two, _>::new("gate", false, move |open, me| {
            me.first.when(true, |()| {
                *open = true;
                to.requeue(())
            });
            me.second.when(*open, Ok);
        });
        master(|m| {
            m.start(&task, |me| {
                gate.second.call(()).and_then(|()| me.accept())
            });
            gate.first.call(())
        })
    });
}

#[test]
fn an_inner_master_that_waits_for_the_outer_is_no_deadlock() {
    sample(&[()], || {
        let task = Task::<Entry>::new("task");
        master(|outer| {
            outer.spawn("caller", || task.call(()));
            master(|inner| {
                inner.start(&task, |me| me.accept());
                Ok(())
            })
        })
    });
}

#[test]
fn terminate_from_inside_an_inner_master_is_no_deadlock() {
    sample(&[()], || {
        let [parent, child] = ["parent", "child"].map(Task::<Entry>::new);
        master(|outer| {
            outer.start(&parent, |me| {
                master(|inner| {
                    inner.start(&child, |me| serve(&me, &mut 0));
                    serve(&me, &mut 0)
                })
            });
            Ok(())
        })
    });
}
