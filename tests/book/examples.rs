//! The examples of the port. `pairs.rs` has those of the phrasebook.

use support::process::example;

use crate::common;

#[test]
fn each_example_prints_what_the_book_says() {
    for name in ["entries", "guard", "tie", "luck", "direct_sent", "idiomatic"]
    {
        let printed = common::without_measurements(&example(name).success());
        insta::assert_snapshot!(name, printed);
    }
}

#[test]
#[ignore = "needs a little luck"]
fn luck_catches_the_fault_when_the_critical_section_takes_time() {
    let never = "caught 0 times with one that takes 1 ms";
    assert!((0..20).any(|_| !example("luck").success().contains(never)));
}

#[test]
fn the_other_ports_print_their_summary() {
    for name in ["port_rendezvous", "port_std", "port_tokio"] {
        assert_eq!(
            example(name).success(),
            "3 sites entered 100 times each\nmost sites inside at once: 1\n"
        );
    }
}

#[test]
fn one_file_keeps_every_line() {
    let printed = example("one_file").success();
    assert!(printed.ends_with("the file has 9 of the 9 lines\n"), "{printed}");
    for me in 1..=3 {
        assert_eq!(printed.matches(&format!("by site {me}")).count(), 3);
    }
}
