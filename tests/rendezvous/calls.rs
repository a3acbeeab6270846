//! Timed and conditional calls.

use crate::stage::*;

/// RM 9.7.2(5) and 9.5.3(20).
#[test]
fn a_call_that_times_out_has_no_effect() {
    check(|| {
        let task = Task::<Entry<String>>::new("t");
        let start = Instant::now();
        assert_eq!(
            task.call_timeout("x".into(), SHORT)?,
            Withdrawn("x".into())
        );
        assert!(start.elapsed() >= SHORT);
        assert_eq!(task.count(), 0);
        Ok(())
    });
}

/// RM 9.5.3(6): a task that does not block has no open entry.
#[test]
fn a_conditional_call_never_meets_a_select_with_else() {
    check(|| {
        let task = Task::<Two>::new("t");
        master(|m| {
            m.start(&task, |me| {
                loop {
                    select! {
                        accept(me.a)
                        or accept(me.b) then { return Ok(()) }
                        else {}
                    }?;
                }
            });
            let mut tries = (0..1000).map(|_| task.a.try_call(()));
            let all_withdrawn = tries.all(|tried| tried == Ok(Withdrawn(())));
            task.b.call(())?;
            assert!(all_withdrawn);
            Ok(())
        })
    });
}

/// RM 9.7.2(4) and 9.7.3(3).
#[test]
fn an_open_barrier_serves_a_call_with_no_time_left() {
    check(|| {
        let gate = gate();
        assert_eq!(gate.try_call(())?, Withdrawn(()));
        gate.procedure(|open| *open = true);
        assert_eq!(gate.try_call(())?, Served(()));
        assert_eq!(gate.call_timeout((), Duration::ZERO)?, Served(()));
        assert_eq!(gate.call_timeout((), Duration::MAX)?, Served(()));
        Ok(())
    });
}
