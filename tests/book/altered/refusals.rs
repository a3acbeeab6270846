//! What Ada's compiler refuses, rustc refuses of the `rendezvous` module, and
//! for that reason alone.

use crate::altered::harness::program;

const LEGAL: &str = "tests/rendezvous/legal.rs";

/// With `new` for `old`, rustc gives one error, which has all of `words`.
#[track_caller]
fn refused(old: &str, new: &str, words: &[&str]) {
    let said = program(LEGAL)
        .replace(old, new)
        .switches(&["--error-format=short", "-Awarnings"])
        .compile_error();
    assert!(said.contains("due to 1 previous error"), "{new}: {said}");
    assert!(words.iter().all(|word| said.contains(word)), "{new}: {said}");
}

#[test]
fn the_program_with_no_mistake_runs() {
    assert_eq!(program(LEGAL).build().output(), "42 0\n");
}

/// RM 9.5.2(14).
#[test]
fn only_its_own_task_accepts_an_entry() {
    let accept = "me.ping.accept()";
    refused(accept, "other.ping.accept()", &["E0599", "`accept`"]);
    let lent = "master(|m| Ok(m.spawn(1, || me.ping.accept())))";
    refused(accept, lent, &["E0277", "between threads"]);
    refused("accept(me.ping)", "accept(other.ping)", &["E0308", "Own<"]);
    let barrier = "own.when(true, |()| Ok(()))";
    refused(barrier, "own.accept()", &["E0599", "InProtected"]);
}

/// A body answers by returning, so a second answer can only be a second value.
#[test]
fn a_call_gets_one_answer() {
    refused("Ok(2 * x)", "Ok((x, x))", &["E0308", "found `(u32, u32)`"]);
    refused("Ok(2 * x)", "Ok(())", &["E0308", "expected `u32`, found `()`"]);
    refused("me.ping.accept()", "me.double.accept()", &["E0599", "`accept`"]);
    let both = "{ me.later.requeue(x); Ok(x) }";
    let said = program(LEGAL)
        .replace("me.later.requeue(x)", both)
        .switches(&["-Dunused-must-use"])
        .compile_error();
    assert!(said.contains("unused `Result`"), "{said}");
}

/// RM 9.5.3(3).
#[test]
fn an_argument_has_the_type_of_its_entry() {
    refused("call(21)", "call(true)", &["E0308", "`u32`, found `bool`"]);
}

/// RM 9.5.4(5).
#[test]
fn a_requeue_keeps_its_profile() {
    let requeue = "me.later.requeue(x)";
    refused(requeue, "me.text.requeue(x.to_string())", &["E0308", "String"]);
    refused(requeue, "me.test.requeue(x)", &["E0308", "bool"]);
}

/// RM 9.7.1(8-12).
#[test]
fn a_select_has_an_accept_and_one_other_way_out() {
    refused("accept(me.ping) or ", "", &["E0080", "needs an accept"]);
    for ways in [
        "delay(Duration::ZERO) or terminate",
        "delay(Duration::ZERO) else {}",
        "terminate or terminate",
        "terminate else {}",
    ] {
        refused("delay(Duration::ZERO)", ways, &["E0080", "never two"]);
    }
    refused("or delay", "delay", &["`or` stands between two"]);
}
