//! `ricart-agrawala`, answered by a program.

use std::ffi::OsString;
use std::fs;

use exercises::Verdict;
use exercises::rules::judge_ricart_agrawala_program;
use lamport_rendezvous::lab;
use support::gnat::{Program, build, build_text};
use support::in_repo;
use support::process::{HANG, PYTHON};

const STARTER: &str = "examples/sites/starter.adb";
const SOLUTION: &str = "book/exercises/solutions/ricart_agrawala.adb";

fn read(path: &str) -> String {
    fs::read_to_string(in_repo(path)).unwrap()
}

fn judge(command: Vec<OsString>) -> Verdict {
    judge_ricart_agrawala_program(lab::Program::new(command, HANG))
}

fn of(ada: Program, arguments: &[&str]) -> Verdict {
    let mut command = vec![ada.command().get_program().into()];
    command.extend(arguments.iter().map(Into::into));
    judge(command)
}

/// The starter, with the solution in its place and one edit made to the whole.
fn with(ours: &str, theirs: &str) -> Verdict {
    let starter = read(STARTER);
    let (before, rest) = starter.split_once("--  ANCHOR:").unwrap();
    let (_, after) = rest.split_once("ANCHOR_END: site").unwrap();
    let source =
        [before, &read(SOLUTION), after].concat().replace(ours, theirs);
    let (gnat, program) = build_text(&[("starter.adb", &source)]);
    gnat.success();
    of(program, &[])
}

#[test]
#[ignore = "needs GNAT and Python"]
fn the_ada_solution_passes_and_the_starters_and_near_misses_fail() {
    const ECHO: &str =
        "Send (Kind, 0, From); Site.Clock := 0; if True then null; elsif False";
    let python = in_repo("examples/sites/starter.py");
    let on_entry = |does| {
        with("attente is null;", &format!("attente is begin {does} end;"))
    };
    verdicts! {
        with("", "") => RIGHT "4 sites", "trusts your `state` lines";
        of(build(STARTER), &[]) => WRONG "ASKING => TRUE", "violation";
        judge(vec![PYTHON.into(), python.into()]) => WRONG "violation";
        of(build("original/processus.adb"), &["site"]) => WRONG "too many";
        with("and me < From", "") => WRONG "deadlock";
        with(":= N - 1", ":= Natural'Min (N - 1, 2)") => UNREADABLE "of 4";
        with("(Site'Image,", "(Site.Request'Image,") => UNREADABLE "incomplete";
        with("if Kind = QUITTANCE", ECHO) => WRONG "livelock at step 1";
        on_entry("Send (LIBERE, 0, 3 - me);") => WRONG "attente 2", "too many";
        on_entry(r#"Put_Line ("here");"#) => UNREADABLE "the line `here`";
    }
}
