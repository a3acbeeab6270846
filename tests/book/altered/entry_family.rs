use support::process::HANG;

use crate::altered::harness::program;

const ADA: &str = "original/pairs/pair_entry_family.adb";
const RUST: &str = "examples/phrasebook/pair_entry_family.rs";
const NAIVE: &str = "naive: lane 2 called, and lane 1 is named\n";

#[test]
fn a_loop_of_receives_waits_at_the_first_lane() {
    program(RUST)
        .replace(
            "accept(&finish, done);",
            "place - 1; finish[who].recv().unwrap();",
        )
        .build()
        .hangs_after(NAIVE);
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_waits_at_the_first_lane_in_a_loop_of_accepts() {
    program(ADA)
        .replace(
            "   begin\n      for Place",
            "   begin
            for L in Lane loop accept Finish (L); end loop;
            for Place",
        )
        .build()
        .hangs_after("");
}

#[test]
fn a_call_completed_on_the_wrong_member_panics() {
    let ran = program(RUST)
        .replace("in 0..3 {", "in (0..3).filter(|&lane| !done[lane]) {")
        .replace("call.recv(member(who))", "call.recv(&finish[who])")
        .build()
        .run_at_most(HANG);
    assert_eq!(ran.stdout, format!("{NAIVE}place 1: lane 1\n"));
    assert!(ran.stderr.contains("wasn't selected"), "{ran:?}");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_checks_the_index_of_a_member() {
    let outside = program(ADA)
        .replace("Judge.Finish (1);", "Judge.Finish (3);")
        .replace(
            "end Pair_Entry_Family;",
            r#"exception
               when Constraint_Error => Put_Line ("no lane 3"); abort Judge;
            end Pair_Entry_Family;"#,
        )
        .build();
    assert_eq!(outside.output(), "no lane 3\n");
}
