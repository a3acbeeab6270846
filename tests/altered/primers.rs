use crate::harness::program;

#[test]
fn a_receiver_that_has_moved_cannot_be_used() {
    let error = program("examples/pair_bodyless_accept.rs")
        .replace(
            "    server.join()",
            "    drop(ring_calls);\n    server.join()",
        )
        .compile_error();
    assert!(error.contains("E0382"), "{error}");
}
