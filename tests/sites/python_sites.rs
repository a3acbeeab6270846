//! The Python sites of `examples/sites`, and what "Your own site" says of
//! them. The book shows the recordings; `RENEW=1` rewrites them.

use std::fs;
use std::process::Command;

use serde_json::Value;
use support::in_repo;
use support::process::{PYTHON, run};

use crate::common::command::{lamport, lamport_in};
use crate::common::schedules::assert_acts_as_the_threads;
use crate::common::{assert_recorded, read};

const LAMPORT: &str = "examples/sites/lamport.py";

fn record(name: &str, command: &str, printed: &str) {
    let path = format!("examples/sites/recordings/{name}.txt");
    assert_recorded(&path, &format!("$ {command}\n{printed}"));
}

/// The states of a check that says "ok".
fn states(arguments: &str) -> Value {
    let report = lamport(&format!("check --format json {arguments}"), "");
    serde_json::from_str::<Value>(&report.success()).unwrap()["states"].take()
}

#[test]
#[ignore = "needs Python"]
fn python_acts_as_the_rust_does() {
    let replay = format!("replay - --format json --program {PYTHON} {LAMPORT}");
    assert_acts_as_the_threads(|text| lamport(&replay, text).success());
}

#[test]
#[ignore = "needs Python, and is slow"]
fn soak_python_has_the_states_of_the_rust_on_three_sites() {
    let arguments = format!("--requests 1,1,1 --program {PYTHON} {LAMPORT}");
    assert_eq!(states(&arguments), 968_853);
}

#[test]
#[ignore = "needs Python"]
fn python_answers_lines_typed_by_hand() {
    let mut dialogue = String::new();
    let (mut typed, mut answered) = (String::new(), 0);
    for line in ["start 1 of 2", "demande", "recoit QUITTANCE 2 from 2"] {
        typed += &format!("{line}\n");
        let mut python = Command::new(PYTHON);
        let answers = run(python.arg(in_repo(LAMPORT)), typed.as_bytes());
        let answers = answers.success();
        dialogue += &format!("{line}\n");
        for answer in answers[answered..].lines() {
            dialogue += &format!("    {answer}\n");
        }
        answered = answers.len();
    }
    record("by_hand", &format!("python3 {LAMPORT}"), &dialogue);
}

#[test]
#[ignore = "needs Python"]
fn each_python_site_gets_its_verdict() {
    for (name, status, words) in [
        ("starter", 1, "violation at step 4"),
        ("lamport", 0, "2105 states"),
        ("live_clock", 1, "deadlock at step 3"),
        ("wall_clock", 1, "deadlock at step 3"),
        ("short_state", 2, "incomplete"),
    ] {
        let check = format!("check --program python3 examples/sites/{name}.py");
        let ran = lamport(&check.replace("python3", PYTHON), "");
        assert_eq!(ran.status, Some(status), "{ran:?}");
        let printed = ran.stdout + &ran.stderr;
        assert!(printed.contains(words), "{printed}");
        record(name, &format!("cargo run -- {check}"), &printed);
    }
    let agreeing = format!("--program {PYTHON} examples/sites/wall_clock.py 0");
    assert_eq!(states(&agreeing), 2_105);
}

#[test]
#[ignore = "needs Python"]
fn the_books_mend_passes_when_pasted_into_the_python_starter() {
    let class = |file: &str, anchor| {
        let text = read(&format!("examples/sites/{file}.py"));
        let end = text.find(&format!("# ANCHOR_END: {anchor}")).unwrap();
        text[text.find("class Site").unwrap()..end].to_owned()
    };
    let starter = read("examples/sites/starter.py");
    let mine =
        starter.replace(&class("starter", "site"), &class("lamport", "rules"));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.py"), mine).unwrap();
    let ran = lamport_in(&folder, &["check", "--program", PYTHON, "mine.py"]);
    assert!(ran.success().contains(" 2105 states"));
}
