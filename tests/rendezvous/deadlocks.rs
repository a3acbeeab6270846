//! Reports of deadlock, which Ada does not have, and waits that are none.

use std::thread;

use crate::stage::*;

#[track_caller]
fn assert_report(outcome: Outcome, lines: &[&str]) {
    let Err(Error::Deadlock(report)) = outcome else {
        panic!("no deadlock: {outcome:?}")
    };
    let waits = report.lines().map(|line| {
        let (wait, _) = line.split_once(&format!(" ({}:", file!())).unwrap();
        wait.trim()
    });
    assert_eq!(Vec::from_iter(waits), lines);
}

#[test]
fn the_report_names_each_kind_of_wait() {
    check(|| {
        let [server, stuck] = ["server", "stuck"].map(Task::<Two>::new);
        let (unborn, gate) = (Task::<Entry>::new("unborn"), gate());
        let outcome = master(|m| {
            m.start(&server, |me| me.a.accept_do(|()| Ok(gate.call(())?)));
            m.start(
                &stuck,
                |me| select! { accept(me.a) or accept(me.b) or terminate },
            );
            m.spawn("early", || unborn.call(()));
            m.spawn("second", || server.b.call(()));
            server.a.call(())
        });
        assert_report(
            outcome,
            &[
                "the master waits for server to finish server.a",
                "server waits for the barrier of gate to open",
                "stuck waits for a call of stuck.a or stuck.b, with `terminate` open",
                "early waits for unborn to be started",
                "second waits for server to accept server.b",
            ],
        );
        Ok(())
    });
}

#[test]
fn a_call_that_a_plain_thread_may_yet_make_is_not_waited_for() {
    check(|| {
        let task = Task::<Entry>::new("t");
        thread::scope(|scope| {
            let (go, told) = crossbeam_channel::bounded::<()>(0);
            let task = &task;
            let plain = scope.spawn(move || {
                told.recv().unwrap_err();
                task.call(())
            });
            let outcome = master(|m| {
                m.start(task, |me| me.accept());
                Ok(())
            });
            drop(go);
            assert!(format!("{outcome:?}").contains("`Master::spawn`"));
            assert_report(
                outcome,
                &[
                    "the master waits for its tasks to end",
                    "t waits for a caller",
                ],
            );
            assert_eq!(plain.join().unwrap(), ended("t"));
        });
        Ok(())
    });
}

#[test]
fn a_select_with_only_terminate_open_waits_for_its_master() {
    check(|| {
        let task = Task::<Entry>::new("t");
        let outcome = master(|m| {
            m.start(
                &task,
                |me| select! { when false => accept(me) or terminate },
            );
            task.call(())
        });
        assert_report(
            outcome,
            &[
                "the master waits for t to accept the call",
                "t waits for its master to end, with `terminate` open; \
                the guard `false` of me is closed",
            ],
        );
        Ok(())
    });
}

#[test]
fn a_stuck_rendezvous_is_reported_while_an_outer_master_runs() {
    check(|| {
        let (task, log) = (Task::<Two>::new("t"), Log::default());
        master(|outer| {
            outer.spawn("client", || {
                let outcome = master(|m| {
                    m.start(&task, |me| {
                        me.a.accept_do(|()| Ok(task.b.call(())?))
                    });
                    task.a.call(())
                });
                log.add(outcome.unwrap_err());
                Ok(())
            });
            until(|| !log.text().is_empty());
            Ok(())
        })?;
        assert!(log.text().contains("t waits for t to accept t.b"));
        Ok(())
    });
}

#[test]
fn a_circle_of_calls_is_reported_while_others_run() {
    check(|| {
        let [left, right] = ["left", "right"].map(Task::<Entry>::new);
        let outcome = master(|m| {
            m.start(&left, |_me| right.call(()));
            m.start(&right, |_me| left.call(()));
            until(|| left.is_terminated());
            Ok(())
        });
        assert_report(
            outcome,
            &[
                "left waits for right to accept the call",
                "right waits for left to accept the call",
            ],
        );
        Ok(())
    });
}

#[test]
fn a_main_that_fails_prints_the_report_on_several_lines() {
    let report = Error::Deadlock("  a waits\n  b waits".into());
    let printed = "deadlock:\n  a waits\n  b waits";
    assert_eq!(format!("{report:?}"), printed);
}

#[test]
fn a_plain_thread_may_wait_as_long_as_it_likes() {
    check(|| {
        let (task, gate) = (Task::<Entry>::new("t"), gate());
        thread::scope(|scope| {
            let plain =
                scope.spawn(|| gate.call(()).and_then(|()| task.call(())));
            until(|| gate.count() == 1);
            gate.procedure(|open| *open = true);
            until(|| task.count() == 1);
            master(|m| {
                m.start(&task, |me| me.accept());
                Ok(())
            })?;
            plain.join().unwrap()
        })
    });
}

#[test]
fn a_master_may_call_a_task_of_another_thread() {
    check(|| {
        let task = Task::<Entry>::new("t");
        master(|m| {
            m.start(&task, |me| {
                until(|| me.count() == 1);
                delay(SHORT)?;
                me.accept()
            });
            thread::scope(|scope| {
                scope.spawn(|| master(|_| task.call(()))).join().unwrap()
            })
        })
    });
}

#[test]
fn the_report_of_a_long_circle_is_short() {
    check(|| {
        let ring: Vec<_> = (0..100).map(Task::<Entry>::new).collect();
        let outcome = master(|m| {
            for (task, next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                m.start(task, |_me| next.call(()));
            }
            Ok(())
        });
        let report = outcome.unwrap_err().to_string();
        assert!(report.ends_with("; 76 more wait too"), "{report}");
        Ok(())
    });
}

#[test]
fn a_circle_of_locks_is_reported() {
    check(|| {
        let [a, b] = &["a", "b"]
            .map(|name| Protected::<(), _>::new(name, (), |_, _| {}));
        let both_inside = &std::sync::Barrier::new(2);
        let outcome = master(|m| {
            for (name, outer, inner) in [("ab", a, b), ("ba", b, a)] {
                m.spawn(name, move || {
                    outer.procedure(|()| {
                        both_inside.wait();
                        inner.function(|()| ());
                    });
                    Ok(())
                });
            }
            Ok(())
        });
        let Err(Error::Deadlock(report)) = outcome else {
            panic!("{outcome:?}")
        };
        assert!(
            report
                .contains("ab waits for ba to leave the protected object b ("),
            "{report}"
        );
        assert!(
            report
                .contains("ba waits for ab to leave the protected object a ("),
            "{report}"
        );
        Ok(())
    });
}

#[test]
fn tasks_that_swallow_it_end_with_one_report_that_tells_them_apart() {
    check(|| {
        let gate = &gate();
        let outcome = master(|m| {
            for _ in 0..2 {
                m.spawn("guest", || {
                    loop {
                        gate.call(()).ok();
                    }
                });
            }
            Ok(())
        });
        let Err(Error::Deadlock(report)) = outcome else {
            panic!("{outcome:?}")
        };
        assert!(report.contains("  guest waits for the barrier"), "{report}");
        assert!(
            report.contains("  guest (2) waits for the barrier"),
            "{report}"
        );
        Ok(())
    });
}
