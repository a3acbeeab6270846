//! The guard itself sets the flag, just after reading it, so the flag is
//! sure to change after the select has started. Nobody calls `Put`.

use crate::altered::harness::program;

const READ_ONCE: &str = "guard: stock is 0\n";

#[test]
fn a_flag_that_is_set_during_the_select_opens_nothing() {
    program("examples/phrasebook/pair_guards.rs")
        .replace("    test_inside_the_arm(0);\n    disconnect_to_close();", "")
        .replace(
            "    stock > 0\n",
            "use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
            static FLAG: AtomicBool = AtomicBool::new(false);
            FLAG.swap(true, SeqCst)",
        )
        .replace("(50));\n            put.send(()).unwrap();", "(50));")
        .replace("(put, puts) = bounded(0)", "(_put, puts) = bounded(0)")
        .build()
        .hangs_after(READ_ONCE);
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_opens_nothing_for_a_flag_that_is_set_during_the_select() {
    program("original/pairs/pair_guards.adb")
        .replace("task Shelf is", "Flag : Boolean := False; task Shelf is")
        .replace(
            "return Stock > 0;",
            "return Was : Boolean := Flag do Flag := True; end return;",
        )
        .replace("Shelf.Put;", "")
        .build()
        .hangs_after(READ_ONCE);
}
