//! The accept statement.

use crate::stage::*;

/// RM 9.5.2(24), for two accepts, one inside the other, and 9.9(5).
#[test]
fn the_caller_is_held_until_the_body_ends() {
    check(|| {
        let (task, log) = (Task::<Two>::new("t"), Log::default());
        master(|m| {
            queue(m, &task.a, || {
                task.a.call(()).map(|()| log.add("a returns"))
            });
            m.start(&task, |me| {
                me.a.accept_do(|()| {
                    assert_eq!(me.a.count(), 0, "it has left the queue");
                    me.b.accept()?;
                    me.b.accept()?;
                    log.add("body ends");
                    Ok(())
                })
            });
            task.b.call(())?;
            log.add("b returns");
            task.b.call(())
        })?;
        assert_eq!(log.text(), "b returns, body ends, a returns");
        Ok(())
    });
}

/// RM 9.5.2(25). The caller is free to make the call that follows.
#[test]
fn both_go_on_after_an_accept_with_no_body() {
    check(|| {
        let task = Task::<Two>::new("t");
        master(|m| {
            m.start(
                &task,
                |me| select! { accept(me.a) then { me.b.accept()? } },
            );
            task.a.call(())?;
            task.b.call(())
        })
    });
}
