//! Mistakes that only show when the program runs.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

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

/// The `Drop` runs while the call that it was given to has an answer to read.
#[test]
fn unused_arguments_may_call_an_entry_or_panic_as_they_are_dropped() {
    check(|| {
        let sink = Task::<Entry<Box<dyn Send>>>::new("sink");
        let pool = Task::<Entry>::new("pool");
        let ticket =
            |entry: Entry| Box::new(OnDrop(move || entry.call(()).unwrap()));
        let bomb = || sink.call(Box::new(OnDrop(|| panic!("bomb"))));
        master(|m| {
            m.start(&sink, |me| me.accept().and(me.accept()));
            m.start(&pool, |me| (0..3).try_for_each(|_| me.accept()));
            assert!(catch_unwind(AssertUnwindSafe(bomb)).is_err());
            assert_eq!(sink.call(ticket(Entry::clone(&pool))), Ok(()));
            assert_eq!(sink.call(ticket(Entry::clone(&pool))), ended("sink"));
            pool.call(())
        })
    });
}

#[test]
fn the_destructor_of_a_thread_local_may_call_an_entry() {
    thread_local!(static LAST: Cell<Option<Box<dyn Send>>> = Cell::default());
    let gate = gate();
    let entry = Entry::clone(&gate);
    let (tell, told) = crossbeam_channel::unbounded();
    let call = move || tell.send(entry.try_call(())).unwrap();
    thread::spawn(move || {
        LAST.set(Some(Box::new(OnDrop(call.clone()))));
        call();
    });
    assert_eq!(Vec::from_iter(told), [Ok(Withdrawn(())), Ok(Withdrawn(()))]);
}
