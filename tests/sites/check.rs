//! The checker. The figures agree with an independent model.

use std::fs;

use insta::assert_snapshot;
use lamport_rendezvous::lab::{Check, Fault, Outcome, Report};
use serde_json::Value;

use crate::common::command::{lamport, lamport_in};

#[test]
fn state_counts() {
    let cases: [(&[u8], _, _); 7] = [
        (&[0], None, 1),
        // Too long for the depth-first search: three steps an entry.
        (&[20], None, 61),
        (&[1, 1], None, 104),
        (&[2, 2], None, 2_105),
        (&[1, 1, 0], None, 2_446),
        (&[1, 1, 1], None, 968_853),
        (&[2, 2], Some(Fault::Precedence), 2_105),
    ];
    for (requests, fault, states) in cases {
        let report = Check::new(requests, fault).run(|_| {});
        assert_eq!(
            report,
            Report { outcome: Outcome::Ok, states, livelock_at: None }
        );
    }
}

#[test]
fn the_default_limit_falls_as_states_grow() {
    let limit = |sites| Check::new(&vec![1; sites], None).max_states;
    assert_eq!([2, 4, 64].map(limit), [4_000_000, 2_500_000, 9_765]);
}

#[test]
fn each_fault_has_a_shortest_counterexample_that_replays_and_repeats() {
    for (fault, verdict, steps) in [
        ("precedence", "violation", 7),
        ("unguarded-demande", "violation", 8),
        ("reordering", "violation", 6),
        ("ack-overwrites", "violation", 7),
        ("no-tiebreak", "deadlock", 6),
        ("no-clock-merge", "deadlock", 3),
    ] {
        let check =
            || lamport(&format!("check --fault {fault} --format json"), "");
        let ran = check();
        assert_eq!((ran.status, &ran), (Some(1), &check()));
        let report: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(report["verdict"], verdict);

        let text = report["counterexample"].as_str().unwrap();
        let replayed = lamport("replay -", text);
        assert_eq!(replayed.status, Some(1));
        assert!(
            replayed.stdout.contains(&format!("{verdict} at step {steps}"))
        );
    }
}

#[test]
fn what_check_prints() {
    let outputs = [
        ("check", 0),
        ("check --requests 1,1 --format json", 0),
        ("check --fault no-clock-merge", 1),
        ("check --requests 3", 0),
        ("check --sites 2 --max-states 1", 3),
        ("check --max-states 100 --format json", 3),
    ]
    .map(|(command, status)| {
        let ran = lamport(command, "");
        assert_eq!((ran.status, &*ran.stderr), (Some(status), ""));
        format!("$ lamport {command}\n{}\n", ran.stdout)
    });
    assert_snapshot!(outputs.concat());
}

#[test]
fn the_limit_counts_distinct_states_exactly() {
    let status = |limit| {
        lamport(&format!("check --requests 1,1 --max-states {limit}"), "")
            .status
    };
    assert_eq!((status(103), status(104)), (Some(3), Some(0)));
}

#[test]
fn a_shallow_failure_is_found_in_a_space_too_large_to_finish() {
    let mut check = Check::new(&[9, 9, 9], Some(Fault::Precedence));
    check.max_states = 50_000;
    let outcome = check.run(|_| {}).outcome;
    assert!(matches!(outcome, Outcome::Failed(steps) if steps.len() == 7));
}

#[test]
fn long_schedules_are_searched_once_and_only_up_to_the_limit() {
    let mut check = Check::new(&[9, 9, 9], None);
    check.max_states = 50_000;
    let mut counts = vec![];
    let report = check.run(|states| counts.push(states));
    assert_eq!(
        (report.outcome, report.states),
        (Outcome::Inconclusive, 50_000)
    );
    // A depth-first search ahead of it would make the count start again.
    assert!(counts.is_sorted(), "{counts:?}");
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
