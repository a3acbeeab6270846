//! What the port does, step by step, against the snapshots in this folder.
//! `lamport replay` plays each step as a rendezvous with a site's real thread.

#[path = "../common/mod.rs"]
mod common;

use lamport_rendezvous::lab::{BUILT_IN, Fault};
use support::process::Ran;

use crate::common::command::lamport;

/// Fails, with a diff, unless the command prints what `FOLDER/NAME.snap` holds.
fn assert_prints(folder: &str, name: &str, arguments: &str) {
    // The status is part of the text, so that no assertion hides the diff.
    let Ran { status, stdout, stderr } = lamport(arguments, "");
    let mut screen = format!("$ lamport {arguments}\n{stdout}");
    if !stderr.is_empty() {
        screen += &format!("[standard error]\n{stderr}");
    }
    screen += &format!("[exit status {}]", status.unwrap());
    insta::with_settings!({
        snapshot_path => folder,
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, screen);
    });
}

#[test]
fn the_message_trace_of_each_built_in_scenario() {
    for (name, _) in BUILT_IN {
        assert_prints("traces", name, &format!("replay {name}"));
    }
}

#[test]
fn the_shortest_counterexample_of_each_fault() {
    for name in Fault::ALL.map(Fault::name) {
        let check = format!("check --fault {name}");
        assert_prints("counterexamples", name, &check);
    }
}

#[test]
fn a_trace_as_json() {
    assert_prints("formats", "json", "replay tie --format json");
}

#[test]
fn a_trace_as_a_diagram() {
    assert_prints("formats", "svg", "replay reordering --format svg");
}
