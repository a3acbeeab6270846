use crate::altered::harness::{Source, program};

const ADA: &str = "original/pairs/pair_protected_function.adb";
const RUST: &str = "examples/phrasebook/pair_protected_function.rs";

#[test]
fn a_method_on_a_shared_reference_cannot_write() {
    let error = program(RUST)
        .replace("self.current + ", "self.savings += 1; self.current + ")
        .compile_error();
    assert!(error.contains("E0594"), "{error}");
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_refuses_a_function_that_writes() {
    let error = program(ADA)
        .replace(
            "(Current + Saved);",
            "begin Savings := Savings + 1; return Current + Saved; end;",
        )
        .compile_error();
    assert!(error.contains("cannot modify"), "{error}");
}

#[test]
fn readers_overlap_and_locking_twice_works_until_a_writer_comes() {
    let output = program(RUST)
        .replace(
            "    a_writer_arrives();",
            "thread::spawn(saved).join().unwrap();",
        )
        .replace("    lock_twice();", r#"println!("total: {}", total());"#)
        .build()
        .output();
    assert_eq!(output, "total: 1000\nwrong totals: 0\nsaved: 1000\n");
}

/// Two tasks call a function that stays until it is called a second time.
fn two_readers() -> Source {
    program(ADA)
        .replace(
            "   protected Bank is",
            "First_In, Second_In : Boolean := False with Atomic;
            protected Bank is",
        )
        .replace(
            "(Current + Saved);",
            "begin
               if First_In then Second_In := True; end if;
               First_In := True;
               while not Second_In loop null; end loop;
               return Current + Saved;
            end;",
        )
        .replace(
            "Bank.Save;",
            "while not First_In loop delay 0.001; end loop;
            exit when Bank.Total = 1000;",
        )
}

#[test]
#[ignore = "needs GNAT"]
fn gnat_lets_one_reader_in_at_a_time() {
    two_readers().build().hangs_after("");
}

#[test]
#[ignore = "needs GNAT on Linux"]
fn gnat_lets_readers_overlap_when_asked() {
    let pragma = "pragma Locking_Policy (Concurrent_Readers_Locking);";
    let shared =
        two_readers().replace("with Ada.", &format!("{pragma} with Ada."));
    assert_eq!(shared.build().output(), "wrong totals: 0\nsaved: 0\n");
}
