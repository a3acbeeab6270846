//! Entries, families, parameters and queues.

use crate::stage::*;

/// RM 9.5.2(20).
#[test]
fn each_member_of_a_family_has_its_own_queue() {
    check(|| {
        let task = Task::<[Entry<(), usize>; 3]>::new("t");
        master(|m| {
            for (i, member) in task.iter().enumerate() {
                queue(m, member, move || {
                    assert_eq!(member.call(())?, i);
                    Ok(())
                });
            }
            assert_eq!(task.each_ref().map(Entry::count), [1, 1, 1]);
            m.start(&task, |me| {
                [2, 0, 1]
                    .into_iter()
                    .try_for_each(|i| me[i].accept_do(|()| Ok(i)))
            });
            Ok(())
        })
    });
}

#[test]
fn a_list_of_entries_may_be_called_entries_be_generic_and_be_shown() {
    entries! {
        struct Entries<T> { echo: Entry<T, T> }
    }
    let task = Task::<Entries<char>>::new("t");
    let echoed = master(|m| {
        m.start(&task, |me: Me<Entries<char>>| {
            let shown = format!("{task:?} {:?} {me:?}", task.echo);
            assert_eq!(shown, r#"Task("t") Entry("t.echo") Own(Entries)"#);
            me.echo.accept_do(Ok)
        });
        task.echo.call('a')
    });
    assert_eq!(echoed, Ok('a'));
}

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
