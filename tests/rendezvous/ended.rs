//! Calls to a task that has ended.

use crate::stage::*;

/// RM 9.3(5) and 9.5.3(21). Dropping `me` marks the end of its statements.
#[test]
fn a_task_is_complete_before_its_own_tasks_end() {
    check(|| {
        let parent = Task::<Entry>::new("parent");
        master(|m| {
            m.start(&parent, |me| {
                master(|m| {
                    queue(m, &parent, || {
                        assert_eq!(parent.call(()), ended("parent"));
                        Ok(())
                    });
                    drop(me);
                    Ok(())
                })
            });
            Ok(())
        })
    });
}

/// RM 9.3(6). The caller is not told to terminate as well.
#[test]
fn terminate_inside_an_accept_refuses_its_caller() {
    check(|| {
        let task = Task::<Two>::new("t");
        master(|outer| {
            queue(outer, &task.a, || {
                assert_eq!(task.a.call(()), ended("t.a"));
                Ok(())
            });
            master(|m| {
                m.start(&task, |me| {
                    let nested = || select! { accept(me.b) or terminate };
                    me.a.accept_do(|()| Ok(nested()?))
                });
                Ok(())
            })
        })
    });
}

/// RM 9.5.3(21).
#[test]
fn a_task_that_never_drops_its_entries_still_ends() {
    check(|| {
        let task = Task::<Entry>::new("t");
        master(|m| {
            m.start(&task, |me| {
                std::mem::forget(me);
                Ok(())
            });
            let refusal = task.call(()).unwrap_err().to_string();
            assert_eq!(refusal, "t was called, but its task has ended");
            Ok(())
        })
    });
}

/// RM 9.2(6): a task that is never activated is terminated. RM 9.5.4(7, 8): the
/// task that requeues does not fail.
#[test]
fn a_task_dropped_before_its_start_refuses_a_requeued_call() {
    check(|| {
        let front = Task::<Entry>::new("front");
        master(|m| {
            m.start(&front, |me| {
                let back = Task::<Entry>::new("back");
                me.accept_do(|()| back.requeue(()))
            });
            assert_eq!(front.call(()), ended("back"));
            Ok(())
        })
    });
}

/// RM 9.9(2, 3): a completed task is not callable, and not yet terminated.
#[test]
fn callable_and_terminated_follow_a_task_to_its_end() {
    check(|| {
        let task = Task::<Entry>::new("t");
        let stage = || (task.is_callable(), task.is_terminated());
        let outcome = master(|m| {
            m.start(&task, |me| {
                assert_eq!(stage(), (true, false));
                drop(me);
                assert_eq!(stage(), (false, false));
                Ok(())
            });
            Ok(())
        });
        assert_eq!(stage(), (false, true));
        outcome
    });
}

/// RM 9.4(20). Its variables wait here for the caller to be gone.
#[test]
fn a_dropped_object_frees_its_callers_before_its_variables() {
    check(|| {
        let caller = Task::<()>::new("caller");
        let watched = caller.clone();
        let state = OnDrop(move || until(|| watched.is_terminated()));
        let object = Protected::<Entry, _>::new("o", state, |_, _| {});
        let entry = Entry::clone(&object);
        let outcome = master(|m| {
            m.start(&caller, |()| entry.call(()));
            until(|| entry.count() == 1);
            assert!(caller.is_callable());
            drop(object);
            Ok(())
        });
        assert_eq!((outcome, caller.is_callable()), (ended("o"), false));
        Ok(())
    });
}
