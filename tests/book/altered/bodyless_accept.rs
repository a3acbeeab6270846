use crate::altered::harness::program;

#[test]
fn one_place_of_buffer_frees_the_caller_first() {
    program("examples/phrasebook/pair_bodyless_accept.rs")
        .replace("ring_calls) = bounded(0)", "ring_calls) = bounded(1)")
        .build()
        .sometimes(|ran| {
            ran.stdout.starts_with("caller: the call has returned")
        });
}
