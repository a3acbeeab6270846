//! Mistakes that only show when the program runs.

use std::sync::Arc;

use crate::stage::*;

#[test]
fn a_task_cannot_be_started_twice() {
    check(|| {
        let task = Task::<Entry>::new("t");
        let outcome = master(|m| {
            m.start(&task, server);
            m.spawn("again", || {
                master(|m| {
                    m.start(&task, server);
                    Ok(())
                })
            });
            task.call(())
        });
        assert_eq!(outcome, raise("t is started twice"));
        Ok(())
    });
}

/// RM 9.5.1(8-11, 17).
#[test]
fn a_protected_action_cannot_call_or_accept() {
    check(|| {
        let (task, gate) = (Task::<Entry>::new("t"), gate());
        let rule = "a protected action must not wait for another task";
        master(|m| {
            m.start(&task, |me| {
                let tries = [
                    gate.procedure(|_| me.accept()),
                    gate.function(|_| task.call(())),
                ];
                assert_eq!(
                    tries,
                    [rule; 2].map(|rule| Err(Error::Program(rule)))
                );
                Ok(())
            });
            Ok(())
        })
    });
}

/// RM 9.5.1(15, 17).
#[test]
fn an_object_called_from_inside_itself_fails_and_stays_usable() {
    check(|| {
        let gate = gate();
        let outcome = master(|m| {
            m.spawn("t", || gate.procedure(|_| gate.function(|_| Ok(()))));
            Ok(())
        });
        assert_eq!(
            outcome,
            raise("a protected object was called from inside itself")
        );
        gate.procedure(|open| *open = true);
        gate.call(())
    });
}

/// RM 9.5.2(24).
#[test]
fn an_index_outside_the_family_fails_the_task() {
    check(|| {
        let task = Task::<[Entry; 2]>::new("t");
        let outcome = master(|m| {
            m.start(&task, |me| me[me[0].count() + 2].accept());
            Ok(())
        });
        assert!(outcome.unwrap_err().to_string().contains("out of bounds"));
        assert_eq!(task[1].call(()), ended("t[1]"));
        Ok(())
    });
}

#[test]
fn the_arguments_of_a_refused_call_are_dropped_and_may_use_the_module() {
    check(|| {
        struct Counts(Arc<Task<Two>>);
        impl Drop for Counts {
            fn drop(&mut self) {
                assert_eq!(self.0.a.count(), 0);
            }
        }
        let (task, other) = (
            Task::<Entry<Counts>>::new("t"),
            Arc::new(Task::<Two>::new("other")),
        );
        let outcome = master(|m| {
            queue(m, &task, || task.call(Counts(other.clone())));
            m.start(&task, |_| Ok(()));
            Ok(())
        });
        assert_eq!(outcome, ended("t"));
        assert_eq!(Arc::strong_count(&other), 1);
        Ok(())
    });
}
