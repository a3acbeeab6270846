use crate::altered::harness::program;

const ADA: &str = "original/pairs/pair_all_closed.adb";

#[test]
#[ignore = "needs GNAT"]
fn gnat_goes_round_an_else_for_ever() {
    program(ADA)
        .replace(
            "      select\n",
            "for Turn in Long_Long_Integer loop select\n",
        )
        .replace(
            "end select;",
            r#"else
                  if Turn = Long_Long_Integer'First + 1000 then
                     Put_Line ("spinning");
                  end if;
               end select; end loop;"#,
        )
        .build()
        .hangs_after("spinning\n");
}

#[test]
fn rust_goes_round_a_default_for_ever() {
    program("examples/phrasebook/pair_all_closed.rs")
        .replace("select! {", "for turn in 0u64.. { select! {")
        .replace(
            "recv(puts) -> _ => {}",
            r#"recv(puts) -> _ => {}
            default => if turn == 1000 { println!("spinning") } }"#,
        )
        .replace("fn main() {", "fn main() { wait_for_a_call(0, 0);")
        .build()
        .hangs_after("spinning\n");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_says_nothing_of_a_task_with_no_handler() {
    let ran = program(ADA)
        .replace("exception\n      when E : others =>", "")
        .replace(r#"Put_Line ("select: " & Exception_Name (E));"#, "")
        .replace("null;", r#"Put_Line ("Tasking_Error");"#)
        .build()
        .run_at_most(support::process::HANG);
    assert_eq!(ran.stderr, "");
    assert_eq!(ran.success(), "Tasking_Error\n");
}
