//! The checker. The figures agree with an independent model.

use std::fs;

use insta::assert_snapshot;
use lamport_rendezvous::lab::{Check, Fault, Outcome};
use serde_json::Value;

use crate::common::command::{lamport, lamport_in};

#[test]
fn state_counts() {
    let cases: [(&[u8], _, _); 4] = [
        (&[0], None, 1),
        // Too long for the depth-first search: three steps an entry.
        (&[20], None, 61),
        (&[1, 1, 1], None, 968_853),
        (&[2, 2], Some(Fault::Precedence), 2_105),
    ];
    for (requests, fault, states) in cases {
        let report = Check::new(requests, fault).run(|_| {});
        assert_eq!((report.outcome, report.states), (Outcome::Ok, states));
    }
}

#[test]
fn the_default_limit_falls_as_states_grow() {
    let limit = |sites| Check::new(&vec![1; sites], None).max_states;
    assert_eq!([2, 4, 64].map(limit), [4_000_000, 2_500_000, 9_765]);
}

/// `tests/snapshots` shows that it is the same one on every run.
#[test]
fn each_fault_has_a_shortest_counterexample_that_replays() {
    let cases: [_; Fault::ALL.len()] = [
        ("precedence", "violation", 7),
        ("unguarded-demande", "violation", 8),
        ("reordering", "violation", 6),
        ("ack-overwrites", "violation", 7),
        ("no-tiebreak", "deadlock", 6),
        ("no-clock-merge", "deadlock", 3),
    ];
    for (fault, verdict, steps) in cases {
        let ran = lamport(&format!("check --fault {fault} --format json"), "");
        assert_eq!(ran.status, Some(1));
        let report: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(report["verdict"], verdict);

        let text = report["counterexample"].as_str().unwrap();
        let ending = format!("\n{verdict} at step {steps}: ");
        // The fault's built-in scenario is as short.
        for (scenario, input) in [("-", text), (fault, "")] {
            let ran = lamport(&format!("replay {scenario}"), input);
            assert!(ran.stdout.contains(&ending), "{ran:?}");
            assert_eq!(ran.status, Some(1));
        }
    }
}

#[test]
fn what_check_prints() {
    let mut screen = String::new();
    for (arguments, status) in [
        ("check", 0),
        ("check --requests 3", 0),
        ("check --max-states 1", 3),
        // These two sites have 104 states.
        ("check --sites 2 --max-states 104 --format json", 0),
        ("check --sites 2 --max-states 103 --format json", 3),
    ] {
        let ran = lamport(arguments, "");
        assert_eq!((ran.status, &*ran.stderr), (Some(status), ""));
        screen += &format!("$ lamport {arguments}\n{}\n", ran.stdout);
    }
    assert_snapshot!(screen);
}

#[test]
fn a_space_too_large_to_finish_is_searched_once_for_a_shallow_failure() {
    let [right, wrong] = [None, Some(Fault::Precedence)].map(|fault| {
        let (mut check, mut counts) = (Check::new(&[9, 9, 9], fault), vec![]);
        check.max_states = 50_000;
        let report = check.run(|states| counts.push(states));
        // A depth-first search ahead of it would make the count start again.
        assert!(counts.is_sorted(), "{counts:?}");
        report
    });
    assert_eq!((right.outcome, right.states), (Outcome::Inconclusive, 50_000));
    assert!(matches!(wrong.outcome, Outcome::Failed(run) if run.len() == 7));
}

#[test]
fn save_writes_the_counterexample_and_a_failed_save_still_prints_it() {
    let folder = tempfile::tempdir().unwrap();
    let check = |file| {
        lamport_in(&folder, &["check", "--fault=reordering", "--save", file])
    };
    let saved = check("found.txt");
    let file = fs::read_to_string(folder.path().join("found.txt")).unwrap();
    assert_eq!(saved.status, Some(1));
    assert!(file.contains("skip 1") && saved.stdout.starts_with(&file));

    let ok = lamport_in(&folder, &["check", "--save", "found.txt"]);
    assert!(ok.success().ends_with("nothing was saved to found.txt.\n"));
    let kept = fs::read_to_string(folder.path().join("found.txt")).unwrap();
    assert_eq!(kept, file);

    let unsaved = check("no such folder/found.txt");
    assert_eq!((unsaved.status, unsaved.stdout), (Some(2), saved.stdout));
    assert!(unsaved.stderr.contains("cannot save no such folder/found.txt"));
}
