//! First attempts. Each gets status 2, and a message that says what to do.

use std::thread;

use crate::common::command::lamport;
use crate::site_programs::{command, on_program};

const COMMANDS: [&str; 4] = ["replay tie", "check", "run", "run --processes"];

#[track_caller]
fn refused(arguments: &str, flaw: &[&str], parts: &[&str]) {
    let ran = on_program(arguments, flaw);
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
                let arguments = format!("{arguments} --program-wait 10");
                refused(&arguments, &["stall"], &["in 10 s", "flush", "recoit"])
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
#[ignore = "waits out a time-out"]
fn a_time_out_ends_the_program_and_the_programs_own_child() {
    let mut check = command("check --program-wait 10", &["child"]);
    // This reads the pipes until every process that holds them has ended.
    let ended = check.output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    let errors = String::from_utf8(ended.stderr).unwrap();
    assert!(errors.contains("asleep") && !errors.contains("left running"));
}
