//! The selective accept. The scripts have its choice, `else` and closed guards.

use crate::stage::*;

/// RM 9.7.1(15). A guard that comes true later opens nothing.
#[test]
fn guards_are_read_once() {
    check(|| {
        let (task, log) = (Task::<Two>::new("t"), Log::default());
        master(|m| {
            m.start(&task, |me| {
                let guard = || {
                    let open = me.a.count() > 0;
                    log.add("read");
                    open
                };
                select! {
                    when guard() => accept(me.a) then { log.add("a") }
                    or accept(me.b) then { log.add("b") }
                }?;
                me.a.accept()
            });
            until(|| log.text() == "read");
            queue(m, &task.a, || task.a.call(()));
            task.b.call(())
        })?;
        assert_eq!(log.text(), "read, b");
        Ok(())
    });
}

/// RM 9.7.1(15).
#[test]
fn a_closed_alternative_evaluates_no_index_and_no_delay() {
    check(|| {
        let (task, log) = (Task::<[Entry; 1]>::new("t"), Log::default());
        let index = |i: usize| {
            log.add(i);
            i
        };
        master(|m| {
            m.start(&task, |me| {
                select! {
                    when false => accept(me[index(9)])
                    or accept(me[index(0)])
                    or when false => delay(SHORT * index(8) as u32)
                }
            });
            task[0].call(())
        })?;
        assert_eq!(log.text(), "0");
        Ok(())
    });
}

/// RM 9.7.1(18).
#[test]
fn the_earliest_open_delay_is_taken_and_not_early() {
    check(|| {
        let task = Task::<Entry>::new("t");
        master(|m| {
            m.start(&task, |me| {
                let start = Instant::now();
                let taken = select! {
                    accept(me) then { "accept" }
                    or delay(LONG) then { "long" }
                    or when false => delay(Duration::ZERO) then { "closed" }
                    or delay(SHORT) then { "short" }
                }?;
                assert_eq!(taken, "short");
                assert!(start.elapsed() >= SHORT);
                Ok(())
            });
            Ok(())
        })
    });
}

/// RM 9.7.1(16, 18).
#[test]
fn a_queued_call_goes_before_a_delay_that_has_passed() {
    check(|| {
        let (task, log) = (Task::<Entry>::new("t"), Log::default());
        let past = Instant::now();
        master(|m| {
            queue(m, &task, || task.call(()));
            m.start(&task, |me| {
                (0..2).try_for_each(|_| {
                    select! {
                        delay_until(past) then { log.add("delay") }
                        or accept(me) then { log.add("accept") }
                    }
                })
            });
            Ok(())
        })?;
        assert_eq!(log.text(), "accept, delay");
        Ok(())
    });
}

/// RM 9.7.1(22).
#[test]
fn one_entry_may_have_two_alternatives() {
    check(|| {
        let task = Task::<Entry<(), u32>>::new("t");
        master(|m| {
            m.start(&task, |me| {
                [false, true].into_iter().try_for_each(|open| {
                    select! {
                        when open => accept(me) do |()| { Ok(1) }
                        or accept(me) do |()| { Ok(2) }
                    }
                })
            });
            assert_eq!([task.call(())?, task.call(())?], [2, 1]);
            Ok(())
        })
    });
}
