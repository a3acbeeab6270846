//! `ricart-agrawala`, answered by a program.

use std::fs;
use std::path::Path;

use exercises::Verdict;
use exercises::rules::judge_ricart_agrawala_program as judge;
use support::gnat::{Program, build, gnatmake};

use crate::{in_repo, says, unreadable, wrong};

const STARTER: &str = "examples/sites/starter.adb";
const SOLUTION: &str = "book/exercises/solutions/ricart_agrawala.adb";

fn read(path: &str) -> String {
    fs::read_to_string(in_repo(path)).unwrap()
}

fn verdict(ada: &Program) -> Verdict {
    judge(vec![ada.command().get_program().into()])
}

/// The solution, with one edit.
fn altered(name: &str, ours: &str, theirs: &str) -> Verdict {
    let source = read(SOLUTION);
    assert_eq!(source.matches(ours).count(), 1, "{ours}");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    let path = folder.join("ricart_agrawala.adb");
    fs::write(&path, source.replace(ours, theirs)).unwrap();
    let (gnat, program) = gnatmake(&path, &[]);
    gnat.success();
    verdict(&program)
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
#[ignore = "needs GNAT"]
fn the_ada_solution_passes() {
    let ada = verdict(&build(SOLUTION)).unwrap();
    says(&ada, &["2(N-1)", "4 sites", "trusts your `state` lines"]);
}

#[test]
#[ignore = "needs GNAT"]
fn the_ada_starter_lets_two_in() {
    let story = ["sends REQUETE 1 to 2", "ASKING => TRUE", "violation"];
    wrong(verdict(&build(STARTER)), &story);
}

#[test]
#[ignore = "needs GNAT"]
fn lamports_own_task_sends_too_much() {
    let ada = build("original/processus.adb");
    let verdict =
        judge(vec![ada.command().get_program().into(), "site".into()]);
    wrong(verdict, &["sends LIBERE", "too many messages: 3", "allow 2"]);
}

#[test]
#[ignore = "needs GNAT"]
fn the_near_misses_in_ada_fail() {
    let verdict = altered("no_tie", "and me < From", "");
    wrong(verdict, &["deadlock"]);
    let verdict = altered("live", "Site.Request < Stamp", "Site.Clock < Stamp");
    wrong(verdict, &["violation"]);
    let verdict = altered("two", ":= N - 1", ":= Natural'Min (N - 1, 2)");
    unreadable(verdict, &["before it had answered", "of 4"]);
    let sends = "procedure attente is begin Send (LIBERE, 0, 3 - me); end;";
    let verdict = altered("on_entry", "procedure attente is null;", sends);
    wrong(verdict, &["attente 2", "sends LIBERE 0", "too many messages"]);
}

#[test]
#[ignore = "needs GNAT"]
fn a_broken_program_gets_the_adapters_message() {
    let chatty = "procedure attente is begin Put_Line (\"here\"); end;";
    let verdict = altered("chatty", "procedure attente is null;", chatty);
    unreadable(verdict, &["the line `here`", "start 2 of 2", "standard error"]);
    let verdict = altered("short", "(Site'Image,", "(Site.Request'Image,");
    unreadable(verdict, &["state is incomplete"]);
}

#[test]
#[ignore = "needs Python"]
fn the_python_starter_lets_two_in() {
    let starter = in_repo("examples/sites/starter.py");
    let verdict = judge(vec!["python3".into(), starter.into()]);
    wrong(verdict, &["'asking': True", "violation"]);
}
