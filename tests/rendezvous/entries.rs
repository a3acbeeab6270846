//! Entries, families and parameters.

use crate::stage::*;

/// RM 9.5.2(19). An `in out` parameter is in both lists.
#[test]
fn arguments_go_in_and_results_come_out() {
    check(|| {
        let task = Task::<Entry<(String, usize), (String, usize)>>::new("t");
        master(|m| {
            m.start(&task, |me| {
                me.accept_do(|(s, n)| Ok((s.repeat(n), s.len())))
            });
            assert_eq!(task.call(("ab".into(), 3))?, ("ababab".into(), 2));
            Ok(())
        })
    });
}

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

/// RM 9.5.3(4).
#[test]
fn two_tasks_of_one_type_share_no_entry() {
    check(|| {
        let [called, idle] = ["called", "idle"].map(Task::<Entry>::new);
        master(|m| {
            queue(m, &called, || called.call(()));
            master(|m| {
                m.start(&idle, server);
                Ok(())
            })?;
            assert_eq!(called.count(), 1);
            m.start(&called, |me| me.accept());
            Ok(())
        })
    });
}

/// RM 9.5.2(19), with an access value as the parameter.
#[test]
fn a_task_can_be_an_argument() {
    check(|| {
        let agent = Task::<Entry<Task<Entry<u32>>>>::new("agent");
        let (client, mut got) = (Task::<Entry<u32>>::new("client"), 0);
        master(|m| {
            m.start(&agent, |me| me.accept_do(|client| Ok(client.call(7)?)));
            m.start(&client, |me| {
                me.accept_do(|x| {
                    got = x;
                    Ok(())
                })
            });
            agent.call(client.clone())
        })?;
        assert_eq!(got, 7);
        Ok(())
    });
}

#[test]
fn a_list_of_entries_may_be_called_entries_and_be_generic() {
    entries! {
        struct Entries<T> { echo: Entry<T, T> }
    }
    let task = Task::<Entries<char>>::new("t");
    let echoed = master(|m| {
        m.start(&task, |me| me.echo.accept_do(Ok));
        task.echo.call('a')
    });
    assert_eq!(echoed, Ok('a'));
}
