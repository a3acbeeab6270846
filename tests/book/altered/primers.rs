use support::process::example;

use crate::altered::harness::{Source, program};

#[test]
fn the_second_call_finds_that_the_server_has_ended() {
    assert_eq!(example("primer").success(), "Ok(49)\nErr(Ended)\n");
}

#[test]
fn a_receiver_that_has_moved_cannot_be_used() {
    let error = program("examples/phrasebook/pair_bodyless_accept.rs")
        .replace("    server.join()", "    drop(ring_calls); server.join()")
        .compile_error();
    assert!(error.contains("E0382"), "{error}");
}

/// Assigns `value` twice. `Byte` is a record of one byte, with `marks`.
fn used_twice(marks: &str, value: &str) -> Source {
    let main = format!(
        "{marks} struct Byte(u8);
        fn main() {{ let x = {value}; let _y = x; let _z = x;"
    );
    program("examples/port/primer.rs").replace("fn main() {", &main)
}

#[test]
fn the_mark_decides_what_is_copied_and_size_does_not() {
    used_twice("#[derive(Clone, Copy)]", "(Byte(0), [0u64; 1000])").build();
    let error = used_twice("", "Byte(0)").compile_error();
    assert!(error.contains("E0382"), "{error}");
}

fn ada_that_prints(text: &str) -> Source {
    program("original/pairs/pair_overflow.adb")
        .replace("   for Step", &format!("Put_Line ({text}); for Step"))
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_puts_a_space_before_a_number_that_is_not_negative() {
    let images = "Clock'Img & Integer'Image (0) & Integer'Image (-1)";
    let output = ada_that_prints(images).build().output();
    assert!(output.starts_with(" 125 0-1\n"), "{output}");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_counts_img_among_its_own_attributes() {
    let standard = "pragma Restrictions (No_Implementation_Attributes);";
    let error = program("original/pairs/pair_overflow.adb")
        .replace("with Ada", &format!("{standard} with Ada"))
        .compile_error();
    let error = error.to_lowercase();
    assert!(error.contains("no_implementation_attributes"), "{error}");
}
