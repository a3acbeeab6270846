//! `ricart-agrawala`, answered by a program.

use std::fs;

use exercises::Verdict;
use exercises::rules::judge_ricart_agrawala_program as judge;
use support::gnat::{Program, build, build_text};
use support::in_repo;

const STARTER: &str = "examples/sites/starter.adb";
const SOLUTION: &str = "book/exercises/solutions/ricart_agrawala.adb";

fn read(path: &str) -> String {
    fs::read_to_string(in_repo(path)).unwrap()
}

fn of(ada: Program, arguments: &[&str]) -> Verdict {
    let mut command = vec![ada.command().get_program().into()];
    command.extend(arguments.iter().map(Into::into));
    judge(command)
}

/// The solution, with one edit.
fn with(ours: &str, theirs: &str) -> Verdict {
    let source = read(SOLUTION).replace(ours, theirs);
    let (gnat, program) = build_text(&[("ricart_agrawala.adb", &source)]);
    gnat.success();
    of(program, &[])
}

#[test]
fn the_ada_solution_is_the_starter_filled_in() {
    let frame = |text: String| {
        let (_, code) = text.split_once("pragma").unwrap();
        let (before, rest) = code.split_once("ANCHOR:").unwrap();
        let (_, after) = rest.split_once("ANCHOR_END:").unwrap();
        format!("{before}{after}").replace("Ricart_Agrawala", "Starter")
    };
    assert_eq!(frame(read(SOLUTION)), frame(read(STARTER)));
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
        of(build(SOLUTION), &[]) => RIGHT "4 sites", "trusts your `state` lines";
        of(build(STARTER), &[]) => WRONG "ASKING => TRUE", "violation";
        judge(vec!["python3".into(), python.into()]) => WRONG "violation";
        of(build("original/processus.adb"), &["site"]) => WRONG "too many";
        with("and me < From", "") => WRONG "deadlock";
        with("Site.Request < Stamp", "Site.Clock < Stamp") => WRONG "violation";
        with(":= N - 1", ":= Natural'Min (N - 1, 2)") => UNREADABLE "of 4";
        with("(Site'Image,", "(Site.Request'Image,") => UNREADABLE "incomplete";
        with("if Kind = QUITTANCE", ECHO) => WRONG "livelock at step 1";
        on_entry("Send (LIBERE, 0, 3 - me);") => WRONG "attente 2", "too many";
        on_entry(r#"Put_Line ("here");"#) => UNREADABLE "the line `here`";
    }
}
