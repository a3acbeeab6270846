use crate::altered::harness::program;

#[test]
#[ignore = "needs GNAT"]
fn gnat_keeps_a_hasty_client_after_a_plain_requeue() {
    program("original/programs/program_allocator.adb")
        .replace("Wait (N) with abort;", "Wait (N);")
        .build()
        .hangs_after("main took 2: 1 free, 0 waiting\n");
}

#[test]
fn a_withdrawal_that_reads_no_barrier_strands_the_next_caller() {
    program("examples/programs/program_allocator.rs")
        .replace("self.serve(&mut state); // A count has fallen.", "")
        .build()
        .sometimes(|ran| {
            ran.status.is_none() && ran.stdout.ends_with("for 3: gave up\n")
        });
}
