//! First attempts. Each gets status 2, and a message that says what to do.

use std::thread;

use support::process::{PATIENT, run};

use crate::common::command::lamport;
use crate::site_programs::command;

const COMMANDS: [&str; 4] = ["replay tie", "check", "run", "run --processes"];

#[track_caller]
fn refused(arguments: &str, flaw: &[&str], parts: &[&str]) {
    let mut command = command(arguments, flaw);
    if flaw == ["stall"] {
        command.env_remove(PATIENT);
    }
    let ran = run(&mut command, b"");
    assert_eq!(ran.status, Some(2), "{arguments} {flaw:?}: {ran:?}");
    assert_eq!(ran.stderr.matches("error: ").count(), 1, "{ran:?}");
    for part in parts {
        assert!(ran.stderr.contains(part), "no {part:?} in {}", ran.stderr);
    }
}

#[test]
fn a_wrong_line_is_quoted_with_the_site_and_the_steps() {
    for (line, advice) in [
        ("clock is 3", "on standard error"),
        ("send REQUETE 1 to 0", "sites count from 1 to 2"),
        ("send REQUETE 1 to -1", "a site's number"),
        ("send ACK 1 to 2", "KIND is"),
        ("send REQUETE 2147483648 to 2", "0 to 2147483647"),
    ] {
        let quoted = format!("`{line}`");
        let parts = [&quoted, advice, "error: site ", " of 2\n", "    fin"];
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
        (&["wrapped"], "`state` wraps over several lines"),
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
fn lines_after_the_end_of_an_answer_are_named() {
    refused("check", &["late"], &["`send REQUETE 1 to 2` too late"]);
    for arguments in ["check", "replay uncontended"] {
        refused(arguments, &["say", "fin", "granted"], &["answer too many"]);
    }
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
    let advice = ["each other for ever"];
    refused("check --requests 1,0", &["echo"], &advice);
    refused("run --sites 3 --quiet", &["ring", "short"], &advice);
}

#[test]
fn a_state_that_cannot_be_trusted_gets_both_histories() {
    let parts =
        ["state is incomplete", "After\n    start", "but after\n    start"];
    for flaw in ["forgetful", "constant", "tired"] {
        refused("check", &[flaw], &parts);
    }
    refused("check", &["clock"], &["not deterministic", "The same lines"]);
}

#[test]
fn a_crash_on_a_history_that_no_run_has_is_put_down_to_the_state() {
    let parts = ["state is incomplete", "no real run"];
    refused("check --requests 0,1", &["strict"], &parts);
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
    use std::time::Duration;

    use nix::sys::signal::Signal::{SIGINT, SIGTERM};
    use nix::{sys::signal::kill, unistd::Pid};

    // The child would hang for two minutes, which is longer than this waits.
    let comes_true = |is_true: &dyn Fn() -> bool| {
        let pause = || thread::sleep(Duration::from_millis(10));
        (0..6000).inspect(|_| pause()).any(|_| is_true())
    };
    for (signal, status) in
        [(None, 2), (Some(SIGINT), 130), (Some(SIGTERM), 130)]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        let pid = || std::fs::read_to_string(&file).unwrap();
        let mut check = command("check", &["child"]);
        check.env("PIDS", file.path()).env_remove(PATIENT);
        let mut check =
            check.stderr(std::process::Stdio::null()).spawn().unwrap();
        assert!(comes_true(&|| pid().ends_with('\n')));
        kill(Pid::from_raw(check.id() as i32), signal).unwrap();
        assert_eq!(check.wait().unwrap().code(), Some(status));
        // A dead process has no command line.
        let path = format!("/proc/{}/cmdline", pid().trim());
        assert!(comes_true(&|| std::fs::read(&path)
            .unwrap_or_default()
            .is_empty()));
    }
}
