use crate::altered::harness::program;
use crate::common::read;

const ADA: &str = "original/programs/program_sieve.adb";

#[test]
#[ignore = "needs GNAT"]
fn gnat_leaves_the_loop_before_the_last_prime_is_found() {
    let last = r#"Put_Line ("the sieve has ended");"#;
    program(ADA)
        .replace(last, "")
        .replace("end Sieve;", &format!("{last} end Sieve;"))
        .build()
        .sometimes(|ran| {
            ran.stdout.contains("ended") && ran.stdout.ends_with("prime 29\n")
        });
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_refuses_the_name_of_a_task_type_in_its_own_body() {
    let error = program(ADA)
        .replace("New_Filter (Number)", "new Filter (Number)")
        .compile_error();
    assert!(error.contains("within its own"), "{error}");
}

#[test]
fn a_sender_that_outlives_the_scope_keeps_the_filters_waiting() {
    let whole = read("original/recordings/programs/program_sieve.txt");
    program("examples/programs/program_sieve.rs")
        .replace("thread::scope(", "let _kept = thread::scope(")
        .replace("}); // Drops", "first }); // Drops")
        .build()
        .hangs_after(whole.strip_suffix("the sieve has ended\n").unwrap());
}
