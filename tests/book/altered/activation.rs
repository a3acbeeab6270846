use crate::altered::harness::program;

const ADA: &str = "original/pairs/pair_activation.adb";
const RUST: &str = "examples/phrasebook/pair_activation.rs";

/// The slow server's line comes before or after the main program's.
fn assert_both_seem_up(output: &str) {
    let mut lines: Vec<_> = output.lines().collect();
    lines.sort();
    let seen = ["main: both are up", "port 80: open", "served on port 80"];
    assert_eq!(lines, seen);
}

#[test]
fn a_failure_after_the_message_goes_unnoticed() {
    let late = program(RUST)
        .replace("    spawn_and_go_on();", "")
        .replace("up.send(()).unwrap();", "")
        .replace("let socket =", "up.send(()).unwrap(); let socket =");
    assert_both_seem_up(&late.build().output());
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_says_nothing_of_a_failure_after_begin() {
    let late = program(ADA)
        .replace("Socket : constant Natural := Open (Port);", "")
        .replace("Served := Socket;", "Served := Open (Port);");
    assert_both_seem_up(&late.build().output());
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_skips_the_tasks_own_handler_and_does_not_give_the_cause() {
    let output = program(ADA)
        .replace("with Ada.", "with Ada.Exceptions; with Ada.")
        .replace(
            "Served := Socket;",
            r#"null; exception when others => Put_Line ("handled");"#,
        )
        .replace(
            "when Tasking_Error =>",
            "when E : Tasking_Error =>
            Put_Line (Ada.Exceptions.Exception_Information (E));",
        )
        .build()
        .output();
    assert!(output.contains("TASKING_ERROR"), "{output}");
    for absent in ["handled", "no such port"] {
        assert!(!output.contains(absent), "{output}");
    }
}
