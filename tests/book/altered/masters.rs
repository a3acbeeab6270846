use support::process::HANG;

use crate::altered::harness::program;

const RUST: &str = "examples/phrasebook/pair_masters.rs";

#[test]
fn nothing_waits_for_a_thread_outside_the_scope() {
    let unfinished = "naive: the master panicked too\nmaster: goes on\n";
    program(RUST)
        .replace("s.spawn(slow)", "thread::spawn(slow)")
        .build()
        .sometimes(|ran| ran.status == Some(0) && ran.stdout == unfinished);
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_waits_for_a_task_after_the_main_procedure_has_reached_its_end() {
    program("original/pairs/pair_masters.adb")
        .replace("begin\n   declare\n", "")
        .replace("   end;  --  Waits here for both.\n", "")
        .build()
        .sometimes(|ran| {
            ran.stdout == "master: goes on\nslow worker: finished\n"
        });
}

#[test]
#[ignore = "aborts a process, which some systems report in a window"]
fn with_panic_abort_the_first_panic_ends_the_program() {
    let program = program(RUST).switches(&["-Cpanic=abort"]).build();
    let ran = program.run_at_most(HANG);
    assert_ne!(ran.status, Some(0));
    assert_eq!(ran.stdout, "");
}
