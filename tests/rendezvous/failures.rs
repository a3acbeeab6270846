//! A failure in the body of an accept, or of a task.

use std::env;
use std::process::Command;

use support::process::run;

use crate::stage::*;

/// RM 9.5.2(24). A failure skips the statements after its accept.
#[test]
fn both_sides_learn_the_cause_and_the_task_can_go_on() {
    check(|| {
        let (task, log) = (Task::<Entry<u32, u32>>::new("t"), Log::default());
        master(|m| {
            m.start(&task, |me| {
                for _ in 0..3 {
                    let accepted = select! {
                        accept(me) do |x| {
                            assert!(x != 1, "only {x}");
                            if x == 0 { raise("zero") } else { Ok(x) }
                        } then { log.add("then") }
                    };
                    accepted.unwrap_or_else(|error| log.add(error));
                }
                Ok(())
            });
            assert_eq!(
                [0, 1, 2].map(|x| task.call(x)),
                [raise("zero"), raise("only 1"), Ok(2)]
            );
            Ok(())
        })?;
        assert_eq!(log.text(), "zero, only 1, then");
        Ok(())
    });
}

/// Fails in a task, in a nested task, in an accept and in a master's body.
fn four_failures(m: Master) -> Outcome {
    let wait_for = |name, body: fn(Me<Entry>) -> Outcome| {
        let task = Task::<Entry>::new(name);
        m.start(&task, body);
        task.call(()).unwrap_err();
        until(|| task.is_terminated());
    };
    wait_for("plain", |_| raise("first"));
    wait_for("parent", |_| {
        master(|m| {
            m.spawn("child", || raise("second"));
            Ok(())
        })
    });
    wait_for("server", |me| me.accept_do(|()| panic!("third")));
    wait_for("block", |_| {
        master(|m| {
            // It is busy until the deadlock that follows the failure.
            m.spawn("busy", || gate().call(()).or(Ok(())));
            raise("fourth")
        })
    });
    Ok(())
}

/// RM C.7.3(14). The test runs itself again, to read its standard error.
#[test]
fn a_failure_is_said_once_unless_a_handler_takes_it() {
    if env::var_os("FAILURES").is_some() {
        assert_eq!(master(four_failures), raise("first"));
        return check(|| {
            master(|m| {
                m.on_failure(|name, error| eprintln!("took {name}: {error}"));
                four_failures(m)
            })
        });
    }
    let name = "a_failure_is_said_once_unless_a_handler_takes_it";
    let mut again = Command::new(env::current_exe().unwrap());
    again.args([name, "--nocapture"]).env("FAILURES", "1");
    let ran = run(again.env("RUST_BACKTRACE", "0"), b"");
    let is_ours = |line: &&str| {
        ["task", "third", "took"].iter().any(|word| line.starts_with(word))
    };
    let said = Vec::from_iter(ran.stderr.lines().filter(is_ours)).join("; ");
    let expected = "task 'plain' failed: first; task 'child' failed: second; \
        third; task 'block' failed: fourth; took plain: first; \
        took child: second; third; took server: third; took block: fourth";
    assert_eq!((&*said, ran.status), (expected, Some(0)));
}
