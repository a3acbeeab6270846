//! The `rendezvous` module against GNAT: both play the same scripts, one event
//! at a time, and must print the same lines.
//!
//! Task 1 has the entries `a` and `b`, task 2 has `c` and `d`, and a protected
//! object has `e` and `f`. A script has an event on each line.
//!
//! - `call ROUTE`, `try ROUTE`: a new task makes a plain or conditional call.
//! - `brief ROUTE`, `patient ROUTE`: a timed call, whose limit passes before
//!   the next event, or never.
//! - `trigger ROUTE`: the call of a `select … then abort`, whose work waits.
//! - `end_work 3`, `abort_caller 3`: that work of the third caller ends, or the
//!   caller is aborted.
//! - `wait 1ab`: task 1 runs a select, in place of any that it is in, with the
//!   guards of `a` and `b` open.
//! - `poll`, `nap`, `linger`, `offer`: the same with `else`, a short delay, an
//!   endless one, or `terminate`.
//! - `open e`, `close e`: a protected procedure changes a barrier.
//! - `count e`: the barrier becomes `E'Count > 0`.
//! - `quit 2`, `abort_task 2`: task 2 ends, or is aborted.
//! - `finish`: tasks that do not offer to terminate quit, their master is left,
//!   and the object serves whoever remains.
//!
//! A route names the entry called, then what each body does with the call: `>c`
//! requeues it to `c`, `~c` does so `with abort`, `.` returns and `!` fails.
//!
//! A printed line has the event, the six counts, and what happened: `3@a>` for
//! a body that ran for the third call, and `3:withdrawn` for how that ended.

mod log;
mod play;
mod random;

use std::thread;

use regex::Regex;
use support::gnat::{self, Program};
use support::process::{run, without_hanging};

use crate::common;

const RECORDED: std::ops::Range<u64> = 0..6;
const RECORDING: &str = "original/recordings/scripts/random.txt";

fn in_ada(ada: &Program, scripts: &str) -> String {
    run(&mut ada.command(), scripts.as_bytes()).success()
}

/// Plays the events of what Ada printed, and expects the same lines.
fn assert_rust_agrees(printed: &str) {
    let lines: Vec<_> = printed.lines().collect();
    for ada in lines.split_inclusive(|line| line.starts_with("finish")) {
        let event = |line: &&str| line.split(" |").next().unwrap().to_owned();
        let script = ada.iter().map(event).collect::<Vec<_>>().join("\n");
        let rust = without_hanging(move || play::play(&script));
        for (n, line) in rust.lines().enumerate() {
            assert_eq!(line, ada[n], "after\n{}", ada[..n].join("\n"));
        }
        assert_eq!(rust.lines().count(), ada.len(), "{rust}");
    }
}

/// RM 9.5.2(20) for families, 9.5.3(15-21) for queues and ended tasks,
/// 9.5.4(15, 16) for requeues, 9.7.1(16-21) for selects, and 9.7.2 and 9.7.3
/// for calls that give up.
#[test]
fn the_module_prints_what_ada_printed() {
    let printed = common::read(RECORDING);
    assert_eq!(printed.matches("finish").count(), RECORDED.count());
    assert_rust_agrees(&printed);
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_recording_is_current() {
    let ada = gnat::build("original/scripts/play_scripts.adb");
    let scripts: String = RECORDED.map(random::script).collect();
    common::assert_recorded(RECORDING, &in_ada(&ada, &scripts));
}

/// Where GNAT 12 departs from the Reference Manual, the module follows the
/// manual. Each has a script, and how its last line ends in GNAT and here.
const DEPARTURES: [[&str; 3]; 6] = [
    // RM 9.5.4: a requeue `with abort` cancels the call of an aborted task.
    [
        "open e\ncall e>c~a.\nwait 1a\nabort_caller 1\nwait 2c",
        "| 1@c~ 1@a. 1:aborted",
        "| 1@c~ 1:aborted",
    ],
    // RM 9.7.4: the statements after a trigger that is cancelled do not run.
    ["trigger a.\nabort_caller 1", "| 1:served-a", "| 1:aborted"],
    // RM 9.7.3: a conditional call is a timed one, so it is queued for a moment.
    ["count e\ntry e.", "| 1:withdrawn", "| 1@e. 1:served-e"],
    // RM 9.5.4: after a requeue without `abort`, a call cannot be cancelled.
    [
        "wait 1a\ntry a>b.",
        "0 0 0 0 0 0 | 1@a> 1:withdrawn",
        "0 1 0 0 0 0 | 1@a>",
    ],
    // RM 9.5.3: a call to a task that has ended gets Tasking_Error. GNAT gives
    // Program_Error, to the object's other callers too.
    [
        "open e\ncall f.\nquit 2\ncall e>c.",
        "0 0 | 2@e> 1:program-error 2:program-error",
        "0 1 | 2@e> 2:ended",
    ],
    // RM 9.5.3: a protected action lasts until no open entry has a call.
    [
        "open e\ntry e>f~e.\ncall f.\nclose e\nopen f",
        "0 1 | 1@f~ 1:withdrawn",
        "0 0 | 1@f~ 2@f. 1:withdrawn 2:served-f",
    ],
];

#[track_caller]
fn assert_last_event(printed: &str, ending: &str) {
    let line = printed.lines().nth_back(1).unwrap();
    assert!(line.ends_with(ending), "expected {ending} in\n{printed}");
}

#[test]
fn the_module_keeps_to_the_manual_where_gnat_does_not() {
    for [script, _, module] in DEPARTURES {
        assert_last_event(&without_hanging(|| play::play(script)), module);
    }
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_departs_from_the_manual() {
    let ada = gnat::build("original/scripts/play_scripts.adb");
    for [script, gnat, _] in DEPARTURES {
        assert_last_event(&in_ada(&ada, &format!("{script}\nfinish\n")), gnat);
    }
}

/// What the scripts must keep on producing, as patterns for a printed line.
const OUTCOMES: &[(&str, &str)] = &[
    ("served by a task", r":served-[a-d]"),
    ("served by the object", r"^[^f].*:served-[ef]"),
    ("conditional call accepted", r"^try [a-d].*@"),
    ("conditional call refused", r"^try [^@]*:withdrawn"),
    ("conditional call withdrawn by a requeue", r"^try .*@.~.*:withdrawn"),
    ("conditional call kept by a requeue", r"^try .*@.>$"),
    ("timed call accepted", r"^brief [a-d].*@"),
    ("timed call expired", r"^brief [^@]*:withdrawn"),
    ("timed call withdrawn after a requeue", r"^brief .*@.~.*:withdrawn"),
    ("timed call kept by a requeue", r"^brief .*@.>$"),
    ("requeue from task to task", r"@[a-d][>~] \d+@[a-d]"),
    ("requeue from task to object", r"@[a-d][>~] \d+@[ef]"),
    ("requeue from object to task", r"@[ef][>~] \d+@[a-d]"),
    ("requeue within the object", r"^call .*@[ef][>~] \d+@[ef]"),
    ("a barrier lets several through", r"^open .*:.*:"),
    ("failure in an accept", r"@[a-d]! raised .*:failed"),
    ("failure in a protected body", r"@[ef]!.*:failed"),
    ("a choice of two entries", r"^\w+ 1ab \| \d+ [1-9].*@a"),
    ("else", r" else"),
    ("delay", r" delay"),
    ("all closed", r" all-closed"),
    ("terminate", r" terminated"),
    ("a task ends with calls queued", r"^quit .*:ended"),
    ("call to a task that has ended", r"^(call|patient|try|brief) .*:ended"),
    ("a server is aborted with calls queued", r"^abort_task .*:ended"),
    ("an aborted caller leaves its queue", r"^abort_caller .*:aborted"),
    ("an aborted caller is kept until served", r"@.*:aborted"),
    ("a trigger is served at once", r"^trigger .*:served"),
    ("the end of the work withdraws a trigger", r"^end_work .*:withdrawn"),
    ("a count of three or more", r"\|[ \d]* [3-9] [ \d]*\|"),
];

#[test]
#[ignore = "needs GNAT"]
fn gnat_equals_the_module_on_1000_random_scripts() {
    let ada = &gnat::build("original/scripts/play_scripts.adb");
    // A script mostly waits, so ten run at a time.
    let hundred = |n: u64| {
        let seeds = 100 * n..100 * (n + 1);
        let printed =
            in_ada(ada, &seeds.map(random::script).collect::<String>());
        assert_rust_agrees(&printed);
        printed
    };
    let printed: String = thread::scope(|s| {
        let all: Vec<_> =
            (0..10).map(|n| s.spawn(move || hundred(n))).collect();
        all.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(printed.matches("finish").count(), 1000);
    let mut rare: Vec<&str> = vec![];
    for (outcome, pattern) in OUTCOMES {
        let pattern = Regex::new(pattern).unwrap();
        let times = printed.lines().filter(|l| pattern.is_match(l)).count();
        println!("{times:5} {outcome}");
        rare.extend((times < 30).then_some(outcome));
    }
    assert!(rare.is_empty(), "too rare: {rare:?}");
}
