//! The examples of the port. `pairs.rs` has those of the phrasebook.

mod common;

use support::process::example;

#[test]
fn each_example_prints_what_the_book_says() {
    for name in ["entries", "guard", "tie", "luck", "direct_sent", "idiomatic"]
    {
        let printed = common::without_measurements(&example(name).success());
        insta::assert_snapshot!(name, printed);
    }
}
