//! `tests/book/crates.rs` has what the page says of other crates.

use crate::altered::harness::{Source, program};

fn on_std_channels() -> Source {
    program("examples/phrasebook/pair_bodyless_accept.rs").replace(
        "crossbeam_channel::bounded",
        "std::sync::mpsc::sync_channel as bounded",
    )
}

#[test]
fn a_std_channel_of_capacity_zero_is_a_rendezvous() {
    let ada = "original/recordings/pairs/pair_bodyless_accept.txt";
    assert_eq!(on_std_channels().build().output(), crate::common::read(ada));
}

#[test]
#[ignore = "a later Rust may add these, and then the page is out of date"]
fn std_has_no_timed_send_no_length_and_one_receiver() {
    for (lacking, refusal) in [
        ("ring.send_timeout((), Duration::ZERO)", "E0658"),
        ("resume_calls.len()", "named `len`"),
        ("resume_calls.clone()", "named `clone`"),
    ] {
        let error = on_std_channels()
            .replace("let server =", &format!("{lacking}; let server ="))
            .compile_error();
        assert!(error.contains(refusal), "{error}");
    }
}
