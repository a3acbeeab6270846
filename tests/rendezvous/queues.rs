//! The queue of an entry, and its count.

use crate::stage::*;

/// RM 9.5.3(17) and 9.9(5). The call being served is not counted.
#[test]
fn first_come_first_served() {
    check(|| {
        let (task, log) = (&Task::<Entry<u32>>::new("t"), Log::default());
        master(|m| {
            (1..=3).for_each(|x| queue(m, task, move || task.call(x)));
            m.start(task, |me| {
                (1..=3).try_for_each(|_| {
                    me.accept_do(|x| {
                        log.add(format!("{x} before {}", me.count()));
                        Ok(())
                    })
                })
            });
            Ok(())
        })?;
        assert_eq!(log.text(), "1 before 2, 2 before 1, 3 before 0");
        Ok(())
    });
}

/// RM 9.5.3(20).
#[test]
fn a_withdrawn_call_leaves_the_queue_and_the_count() {
    check(|| {
        let (task, log) = (Task::<Entry<u32>>::new("t"), Log::default());
        master(|m| {
            queue(m, &task, || task.call(1));
            assert_eq!(task.call_timeout(2, SHORT)?, Withdrawn(2));
            assert_eq!(task.count(), 1);
            queue(m, &task, || task.call(3));
            m.start(&task, |me| {
                loop {
                    select! {
                        accept(me) do |x| { log.add(x); Ok(()) }
                        or terminate
                    }?;
                }
            });
            Ok(())
        })?;
        assert_eq!(log.text(), "1, 3");
        Ok(())
    });
}
