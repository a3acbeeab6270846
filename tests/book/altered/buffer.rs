use support::process::HANG;

use crate::altered::harness::{Program, program};

const ADA: &str = "original/programs/program_buffer.adb";
const PLAIN: &str = "examples/programs/program_buffer.rs";
const MODULE: &str = "examples/programs/program_buffer_rendezvous.rs";

const FIRST_LINE: &str = "the producers have ended\n";

fn greedy_wants(items: &str, path: &str) -> Program {
    program(path).replace("70", items).build()
}

#[track_caller]
fn assert_three_items_are_lost(path: &str) {
    let output = greedy_wants("67", path).output();
    assert!(output.ends_with("the buffer has ended\n"), "{output}");
    let sum = output.lines().find_map(|line| line.strip_prefix("sum: "));
    assert!(sum.unwrap().parse::<u32>().unwrap() < 5050, "{output}");
}

#[test]
fn one_take_too_many_hangs_the_plain_version() {
    greedy_wants("71", PLAIN).hangs_after(FIRST_LINE);
}

#[test]
fn one_take_too_many_is_reported_by_the_module() {
    let ran = greedy_wants("71", MODULE).run_at_most(HANG);
    assert_eq!((ran.status, &*ran.stdout), (Some(1), FIRST_LINE));
    assert!(ran.stderr.to_lowercase().contains("deadlock"), "{ran:?}");
    assert!(ran.stderr.contains("to accept buffer.take"), "{ran:?}");
}

#[test]
fn three_takes_too_few_go_unnoticed() {
    assert_three_items_are_lost(PLAIN);
    assert_three_items_are_lost(MODULE);
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_hangs_on_a_take_too_many_and_ends_with_three_too_few() {
    greedy_wants("71", ADA).hangs_after(FIRST_LINE);
    assert_three_items_are_lost(ADA);
}
