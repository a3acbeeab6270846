use crate::altered::harness::program;

const ADA: &str = "original/pairs/pair_several_ready.adb";

#[test]
fn only_the_biased_select_starves_b() {
    let output = program("examples/phrasebook/pair_several_ready.rs")
        .replace(
            "|_| choose(&a_calls, &b_calls);",
            "|_| { a.send('A').unwrap(); choose(&a_calls, &b_calls) };",
        )
        .replace("(0..8)", "(0..100)")
        .build()
        .output();
    let times_b: Vec<_> =
        output.lines().map(|line| line.matches('B').count()).collect();
    assert_eq!(times_b, [4, 4, 0], "{output}");
}

/// The order of 100 turns. Before each, one more call of `entry` is queued.
fn ada_flooded_with(entry: char, guard_of_a: &str) -> String {
    let flood = format!(
        "for Turn in 1 .. 100 loop
            declare
               Queued : constant Natural := {entry}'Count;
            begin
               Extra := new Caller ('{entry}');
               while {entry}'Count = Queued loop delay 0.001; end loop;
            end;"
    );
    program(ADA)
        .replace("with Ada.Text_IO;", "with GNAT.OS_Lib; with Ada.Text_IO;")
        .replace(
            "task body Server is",
            "Extra : access Caller; task body Server is",
        )
        .replace("for Turn in 1 .. 8 loop", &flood)
        .replace("accept A;", &format!("{guard_of_a} accept A;"))
        // The starved callers would keep the program from ending.
        .replace("New_Line;", "New_Line; GNAT.OS_Lib.OS_Exit (0);")
        .build()
        .output()
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_starves_b_and_with_the_guard_starves_a() {
    let only = |entry: &str| format!("served: {}\n", entry.repeat(100));
    assert_eq!(ada_flooded_with('A', ""), only("A"));
    assert_eq!(ada_flooded_with('B', "when B'Count = 0 =>"), only("B"));
}
