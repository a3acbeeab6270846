//! First attempts. Each gets status 2, and a message that says what to do.

use std::thread;

use support::process::run;

use crate::common::command::lamport;
use crate::site_programs::{command, on_program};

const COMMANDS: [&str; 3] = ["replay tie", "check", "run"];

#[track_caller]
fn refused(arguments: &str, flaw: &[&str], parts: &[&str]) {
    let ran = on_program(arguments, flaw);
    assert_eq!(ran.status, Some(2), "{arguments} {flaw:?}: {ran:?}");
    for part in parts {
        assert!(ran.stderr.contains(part), "no {part:?} in {}", ran.stderr);
    }
}

#[test]
fn a_wrong_line_is_quoted_with_the_site_and_the_steps() {
    for (line, advice) in [
        ("clock is 3", "on standard error"),
        ("send REQUETE 1 to 0", "sites count from 1 to 2"),
        ("send REQUETE 1 to 3", "sites count from 1 to 2"),
        ("send REQUETE 1 to -1", "a site's number"),
        ("send ACK 1 to 2", "KIND is"),
        ("send REQUETE 1.5 to 2", "whole number"),
        ("send REQUETE 2147483648 to 2", "0 to 2147483647"),
    ] {
        let parts = [
            &format!("`{line}`"),
            advice,
            "error: site ",
            " of 2\n",
            "    fin",
        ];
        for arguments in COMMANDS {
            refused(arguments, &["say", "fin", line], &parts);
        }
    }
}

#[test]
fn each_other_slip_is_named() {
    for (flaw, advice) in [
        (&["selfish"][..], "nothing to itself"),
        (&["say", "start", "send LIBERE 1 to 2"], "answered `start`"),
        (&["say", "fin", "state again"], "one `state` line at most"),
        (&["crash"], "before it had answered"),
        (&["flood"], "a loop with no end"),
        (&["babble"], "no line end"),
    ] {
        for arguments in COMMANDS {
            refused(arguments, flaw, &[advice]);
        }
    }
}

#[test]
#[ignore = "the command listens for only a moment"]
fn an_answer_too_many_is_noticed_even_after_the_last_step() {
    let mut replay = command("replay -", &["say", "demande", "granted"]);
    let mut tries = (0..10).map(|_| run(&mut replay, b"sites 1\ndemande 1"));
    let ran = tries.find(|ran| ran.status == Some(2)).unwrap();
    assert!(ran.stderr.contains("one answer too many"), "{ran:?}");
}

#[test]
#[ignore = "waits out a time-out"]
fn silence_suggests_a_flush() {
    thread::scope(|scope| {
        for arguments in COMMANDS {
            scope.spawn(move || {
                refused(arguments, &["stall"], &["5 s", "flush", "recoit"])
            });
        }
    });
}

#[test]
fn sites_that_answer_each_other_for_ever_are_stopped() {
    refused("check --requests 1,0", &["echo"], &["each other for ever"]);
    refused("run --quiet", &["echo"], &["each other for ever"]);
}

#[test]
fn a_state_that_cannot_be_trusted_gets_both_histories() {
    for flaw in ["forgetful", "constant", "tired"] {
        refused(
            "check",
            &[flaw],
            &[
                "state is incomplete",
                "After\n    start",
                "but after\n    start",
            ],
        );
    }
    refused("check", &["clock"], &["not deterministic", "The same lines"]);
}

#[test]
fn a_program_that_cannot_start_or_be_given_the_fault() {
    let ran = lamport("check --program ./no-such-program", "");
    assert!(ran.status == Some(2) && ran.stderr.contains("cannot start"));
    refused("check --fault precedence", &[], &["only reordering"]);
    refused("replay no-tiebreak", &[], &["only reordering"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "waits out a time-out"]
fn no_child_outlives_a_time_out_or_ctrl_c_nor_does_its_own_child() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    support::process::without_hanging(|| {
        let wait_until = |done: &dyn Fn() -> bool| {
            while !done() {
                thread::sleep(Duration::from_millis(10));
            }
        };
        for (signal, status) in
            [(None, 2), (Some("INT"), 130), (Some("TERM"), 130)]
        {
            let file = tempfile::NamedTempFile::new().unwrap();
            let pid = || std::fs::read_to_string(&file).unwrap();
            let mut check = command("check", &["child"]);
            let mut check = check
                .env("PIDS", file.path())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            wait_until(&|| pid().ends_with('\n'));
            if let Some(signal) = signal {
                let kill = format!("kill -{signal} {}", check.id());
                run(Command::new("sh").args(["-c", &kill]), b"").success();
            }
            assert_eq!(check.wait().unwrap().code(), Some(status));
            // It would hang for two minutes. A dead process has no command line.
            let path = format!("/proc/{}/cmdline", pid().trim());
            let is_dead =
                || std::fs::read(&path).unwrap_or_default().is_empty();
            assert!((0..6000).any(|_| {
                thread::sleep(Duration::from_millis(10));
                is_dead()
            }));
        }
    });
}
