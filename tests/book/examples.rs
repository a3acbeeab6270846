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
fn luck_catches_the_fault_when_the_critical_section_takes_time() {
    let printed = example("luck").success();
    let slow = printed.lines().find(|line| line.ends_with("1 ms")).unwrap();
    let caught = slow.split(' ').find_map(|word| word.parse::<u32>().ok());
    assert!(caught > Some(0), "{slow}");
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
