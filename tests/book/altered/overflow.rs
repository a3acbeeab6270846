use crate::altered::harness::{Source, program};

const ADA: &str = "original/pairs/pair_overflow.adb";
const RUST: &str = "examples/phrasebook/pair_overflow.rs";
const WRAPS: &str = "clock: 254\nclock: 255\nclock: 0\n";
const STOPS: &str = "clock: 254\nclock: 255\nno stamp after 255\n";

fn ada_with(stamp: &str) -> String {
    let source = program(ADA).replace("range -128 .. 127", stamp);
    source.replace(":= 125", ":= 253").build().output()
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_wraps_a_modular_type_and_checks_a_range() {
    assert_eq!(ada_with("mod 256"), WRAPS);
    assert_eq!(ada_with("range 0 .. 255"), STOPS);
}

#[test]
fn wrapping_add_is_the_modular_type_and_checked_add_the_range() {
    let unsigned = || program(RUST).replace("i8 = 125", "u8 = 253");
    let wrapping = unsigned()
        .replace("clock.checked_add(1)", "Some(clock.wrapping_add(1))");
    assert!(wrapping.build().output().ends_with(WRAPS));
    assert!(unsigned().build().output().ends_with(STOPS));
}

fn prints(source: Source, line: &str) -> bool {
    source.build().output().contains(line)
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_keeps_the_check_until_told_to_drop_it() {
    assert!(prints(program(ADA).switches(&["-O2"]), "no stamp after 127"));
    assert!(!prints(program(ADA).switches(&["-gnatp"]), "no stamp"));
}

#[test]
fn an_optimised_build_can_keep_the_check() {
    let source = program(RUST).switches(&["-O", "-Coverflow-checks"]);
    assert!(prints(source, "127 + 1 panicked"));
}
